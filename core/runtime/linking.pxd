from indybench.core.runtime.model cimport JavaClass

cpdef link_class(JavaClass cls)  # may run Java code, and throw
