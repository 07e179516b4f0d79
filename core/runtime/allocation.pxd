from indybench.core.memory.layout cimport Word, u64
from indybench.core.runtime.model cimport JavaError

# Both may collect, and throw OutOfMemoryError.
cdef int make_room(u64 size) except -1
cdef Word allocate(Word shape, u64 size) except 0  # charged to the trapped insn

cdef JavaError out_of_memory(str message)
cpdef postpone_clearing()
cdef void conceal_allocation(bint on) noexcept
