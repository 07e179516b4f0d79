from indybench.core.memory.layout cimport Handler, Insn, Machine, Slot, Trap

cdef Trap new(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap new_finalizable(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap new_array(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap new_multi_array(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap checkcast(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap instanceof(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap monitorenter(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap monitorexit(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap athrow(Insn* i, Slot* r, Machine* vm) noexcept nogil
