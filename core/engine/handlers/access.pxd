from indybench.core.memory.layout cimport Handler, Insn, Machine, Slot, Trap

cdef struct Access:
    Handler load, store

# By kind.
cdef Access[128] fields, statics, elements

cdef Trap array_length(Insn* i, Slot* r, Machine* vm) noexcept nogil
