from indybench.core.memory.layout cimport Handler, Insn, Machine, Slot, Trap

# By opcode; NULL where there is no such form.
cdef Handler[256] on_registers, on_constant

cdef Trap move(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap load_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil
