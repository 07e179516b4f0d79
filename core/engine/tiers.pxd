from indybench.core.memory.layout cimport Code

cdef int prepare(Code* code) except -1  # for its first call; may throw
cdef int consider_optimising(Code* code) except -1
cdef int move_to_newest_version() except -1
