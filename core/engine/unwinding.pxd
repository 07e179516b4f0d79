from indybench.core.runtime.model cimport Ref


cdef Ref unwind(Ref exception)
