from indybench.core.memory.layout cimport Insn

cdef bint enabled

cdef void enable() noexcept
cdef int observe(Insn* insn) except -1
cdef int observe_sink(Insn* insn) except -1
cdef tuple place_of_allocation()
