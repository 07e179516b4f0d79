"""Calls and returns, and the calls that method handles are made of.

A call copies its arguments from `b` to `f`, or `f` of them from the table `imm` bytes on, into a new frame
that starts `frame` registers up. It takes `depth` frames of room: one, and one for each inlined caller.
"""

from indybench.core.engine.handlers.misses cimport select
from indybench.core.engine.handlers.steps cimport give_long, leave, start, step, trap, trap_with
from indybench.core.memory.layout cimport DEEPER, FRAME_TOO_LARGE, NATIVE, NULL_POINTER, RETURNED, UNLINKED
from indybench.core.memory.layout cimport DIRECT, NO_REGISTER, OBSERVE, OBSERVE_SINK, STATIC, VIRTUAL, tick
from indybench.core.memory.layout cimport UNSELECTED, UNTRANSLATED, Word, code_at
from indybench.core.memory.layout cimport find_selection, handle_target, header, member_target, rarely
from indybench.core.memory.layout cimport selection_key, u16

cdef enum:
    TABLE = MAX_INLINE_SLOTS + 1


cdef inline Trap call(Insn* i, Slot* r, Machine* vm, Dispatch dispatch, int slots) noexcept nogil:
    cdef Slot* frame = r + i.frame
    cdef int k
    if dispatch == DIRECT and rarely(not r[i.b].ref):
        return trap(i, r, vm, NULL_POINTER)
    if dispatch == VIRTUAL and rarely(header(vm, r[i.b].ref).shape != i.shape):
        return select(i, r, vm)
    if rarely(vm.room < i.depth):
        return trap(i, r, vm, DEEPER)
    vm.room -= i.depth
    frame[-1].insn = i
    frame[-2].regs = r
    if slots == TABLE:
        for k in range(i.f):
            frame[k] = r[(<u16*>(<char*>i + i.imm))[k]]
    else:  # copying a spare register costs less than asking how many there are
        frame[0] = r[i.b]
        frame[1] = r[i.c]
        if slots > 2:
            frame[2] = r[i.d]
            frame[3] = r[i.e]
            frame[4] = r[i.f]
    return start(code_at(vm, i.callee), frame, vm)

cdef Trap call_static_2(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, STATIC, 2)

cdef Trap call_static_5(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, STATIC, 5)

cdef Trap call_static_table(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, STATIC, TABLE)

cdef Trap call_direct_2(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, DIRECT, 2)

cdef Trap call_direct_5(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, DIRECT, 5)

cdef Trap call_direct_table(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, DIRECT, TABLE)

cdef Trap call_virtual_2(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, VIRTUAL, 2)

cdef Trap call_virtual_5(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, VIRTUAL, 5)

cdef Trap call_virtual_table(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return call(i, r, vm, VIRTUAL, TABLE)

cdef Handler call_handler(Dispatch dispatch, int slots) noexcept:
    cdef Handler[3][3] handlers = [
        [call_static_2, call_static_5, call_static_table],
        [call_direct_2, call_direct_5, call_direct_table],
        [call_virtual_2, call_virtual_5, call_virtual_table],
    ]
    return handlers[<int>dispatch][(slots > 2) + (slots > MAX_INLINE_SLOTS)]

cdef Trap call_sink(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, OBSERVE_SINK) if rarely(vm.tracing) else step(i, r, vm)

cdef Trap observe(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """Comes before each traced bytecode. `a` is the context register, and `b` a receiver to record."""
    if vm.tracing:
        if r[i.a].ticks == NULL or i.b != NO_REGISTER or vm.remembered_end != vm.remembered:
            return trap(i, r, vm, OBSERVE)
        if vm.traced_copies != vm.copied_bytes:
            return trap(i, r, vm, OBSERVE)
        tick(r[i.a].ticks, i.c)
    return step(i, r, vm)

cdef Trap return_void(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return leave(r, vm)

cdef Trap return_value(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_long(r, vm, r[i.b].j)


# The bodies of invokeBasic and linkTo*, whose MemberName is in `b`. The target takes over their frame.

cdef Trap invoke_basic(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return start(code_at(vm, handle_target(vm, r[0].ref)), r, vm)

cdef Trap link_to_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return start(code_at(vm, member_target(vm, r[i.b].ref)), r, vm)

cdef Trap link_to_special(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(not r[0].ref):
        return trap(i, r, vm, NULL_POINTER)
    return link_to_static(i, r, vm)

cdef Trap link_to_virtual(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = header(vm, r[0].ref).shape, resolved = member_target(vm, r[i.b].ref)
    cdef Word selected = find_selection(vm, selection_key(shape, resolved)).code
    if rarely(not selected):
        return trap_with(i, r, vm, UNSELECTED if shape else NULL_POINTER, shape, resolved)
    return start(code_at(vm, selected), r, vm)


cdef Trap check_frame(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if r + i.imm > vm.stack_limit:
        return trap(i, r, vm, FRAME_TOO_LARGE)
    return step(i, r, vm)

cdef Trap unlinked(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, UNLINKED)

cdef Trap untranslated(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, UNTRANSLATED)

cdef Trap native(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, NATIVE)

cdef Trap returned(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return RETURNED
