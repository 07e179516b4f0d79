from indybench.core.runtime.model cimport Ref


cdef Ref unwind(Ref exception)
cdef int abandon_frames() except -1
