from indybench.core.runtime.model cimport Ref

cpdef enter(Ref object)  # may switch threads
cpdef leave(Ref object)  # may throw
