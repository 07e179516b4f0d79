# A guard lets `b` into the inlined copy that follows it, or sends it to `target`, which makes the call.

from indybench.core.engine.handlers.steps cimport go
from indybench.core.memory.layout cimport Handler, Insn, Machine, Slot, Trap, Word, handle_target, header
from indybench.core.memory.layout cimport member_target, rarely


cdef inline Trap guard(Insn* i, Slot* r, Machine* vm, Handler then, bint holds) noexcept nogil:
    if rarely(not holds):
        return go(i.target, r, vm)
    i.taken += 1
    return then(i + 1, r, vm)

cdef inline Trap guard_non_null(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return guard(i, r, vm, then, r[i.b].ref != 0)

cdef inline Trap guard_shape(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return guard(i, r, vm, then, header(vm, r[i.b].ref).shape == <Word>i.imm)

cdef inline Trap guard_handle(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return guard(i, r, vm, then, r[i.b].ref != 0 and handle_target(vm, r[i.b].ref) == <Word>i.imm)

cdef inline Trap guard_member(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """`a` is the receiver, or the member again if there is none."""
    return guard(i, r, vm, then, r[i.a].ref != 0 and member_target(vm, r[i.b].ref) == <Word>i.imm)
