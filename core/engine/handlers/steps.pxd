# How a handler ends: it goes on to another insn, or returns a Trap to the driver.
#
# A handler is `Trap f(Insn* i, Slot* r, Machine* vm)`, where `r` is the frame's registers. Going on is a
# call in tail position, which the C compiler makes a jump. It does not if a local's address is taken, so
# handlers never take one. A missed jump would only cost speed: branches and calls both trap regularly.
#
# Most handlers are written as inline operations with a fourth parameter, `then`: what runs the next insn.
# table.pyx.in makes real handlers of them, by passing `go`, or another operation to fuse the two.

from indybench.core.memory.layout cimport NO_ROOM, POLL, Code, Handler, Insn, Machine, Slot
from indybench.core.memory.layout cimport Tally, Trap, Word, bump, i32, i64
from indybench.core.memory.layout cimport put_int, rarely, tally_of, u32, u64


cdef inline Trap go(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return (<Handler>i.handler)(i, r, vm)

cdef inline Trap step(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return go(i + 1, r, vm)

cdef inline Trap trap(Insn* i, Slot* r, Machine* vm, Trap reason) noexcept nogil:
    vm.frame.ip = i
    vm.frame.regs = r
    return reason

cdef inline Trap trap_with(Insn* i, Slot* r, Machine* vm, Trap reason, i64 detail, i64 other) noexcept nogil:
    vm.detail = detail
    vm.other = other
    return trap(i, r, vm, reason)

cdef inline Trap to_int(Insn* i, Slot* r, Machine* vm, Handler then, i32 value) noexcept nogil:
    put_int(r + i.a, value)
    return then(i + 1, r, vm)

cdef inline Trap to_long(Insn* i, Slot* r, Machine* vm, Handler then, i64 value) noexcept nogil:
    r[i.a].j = value
    return then(i + 1, r, vm)

cdef inline Trap to_float(Insn* i, Slot* r, Machine* vm, Handler then, float value) noexcept nogil:
    cdef Slot bits
    bits.f = value
    return to_int(i, r, vm, then, bits.i)

cdef inline Trap to_double(Insn* i, Slot* r, Machine* vm, Handler then, double value) noexcept nogil:
    r[i.a].d = value
    return then(i + 1, r, vm)

cdef inline Trap start(Code* code, Slot* r, Machine* vm) noexcept nogil:
    """Runs a method in a frame that is already linked and holds its arguments."""
    cdef Insn* entry = code.entry
    cdef u64* entries = &code.entries
    if rarely(vm.room < code.inline_depth):  # inlined frames do not watch the stack's depth
        entry, entries = code.plain.entry, <u64*>&code.plain.root.entries
        code.active = True
    entries[0] += 1
    if rarely(entries[0] & vm.poll_mask == 0):
        return trap(entry, r, vm, POLL)
    return go(entry, r, vm)

cdef inline Trap leave(Slot* r, Machine* vm) noexcept nogil:
    cdef Insn* call = r[-1].insn
    vm.room += call.depth
    return step(call, r[-2].regs, vm)

cdef inline Trap give_long(Slot* r, Machine* vm, i64 value) noexcept nogil:
    cdef Insn* call = r[-1].insn
    cdef Slot* caller = r[-2].regs
    vm.room += call.depth
    return to_long(call, caller, vm, go, value)

cdef inline Trap give_int(Slot* r, Machine* vm, i32 value) noexcept nogil:
    return give_long(r, vm, <u32>value)

cdef inline Word allocate(Insn* i, Machine* vm, Word shape, u64 size) noexcept nogil:
    """The caller has made sure of the room."""
    cdef Tally* tally = tally_of(i)
    tally.bytes += size
    tally.objects += 1
    return bump(vm, shape, size)

cdef inline Trap no_room(Insn* i, Slot* r, Machine* vm, u64 size) noexcept nogil:
    vm.detail = size
    return trap(i, r, vm, NO_ROOM)
