from indybench.core.memory.layout cimport Insn, Machine, Slot, Trap

cdef Trap missing(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap check_element(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap check_cast(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap check_instance(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap select(Insn* i, Slot* r, Machine* vm) noexcept nogil
