from indybench.core.memory.layout cimport Trap

cdef int serve(Trap trap) except -1
cdef int deepen(int frames) except -1
cdef stack_overflow()
