from indybench.core.memory.layout cimport Dispatch, Handler, Insn, Machine, Slot, Trap

cdef enum:
    MAX_INLINE_SLOTS = 5  # argument registers that fit in the insn; more go in a table

cdef Handler call_handler(Dispatch dispatch, int slots) noexcept

cdef Trap call_sink(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap observe(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap return_void(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap return_value(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap invoke_basic(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap link_to_static(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap link_to_special(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap link_to_virtual(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap check_frame(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap unlinked(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap untranslated(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap native(Insn* i, Slot* r, Machine* vm) noexcept nogil
cdef Trap returned(Insn* i, Slot* r, Machine* vm) noexcept nogil
