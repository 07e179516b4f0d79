from indybench.core.memory.layout cimport Word, u64

# Both may collect, and throw OutOfMemoryError.
cdef int make_room(u64 size) except -1
cdef Word allocate(Word shape, u64 size) except 0  # charged to the trapped insn
