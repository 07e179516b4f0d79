from indybench.core.runtime.model cimport JavaClass

cpdef verify(JavaClass cls)  # may load classes, and throw
