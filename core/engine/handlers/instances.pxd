# Allocation, type tests, uncontended locks and athrow.

from indybench.core.engine.handlers.misses cimport check_cast, check_instance
from indybench.core.engine.handlers.steps cimport allocate, no_room, to_int, trap, trap_with
from indybench.core.memory.layout cimport BAD_LENGTH, LOCK, LOCK_CONTENDED, LOCK_COUNT, MAX_ARRAY_LENGTH
from indybench.core.memory.layout cimport NEW_FINALIZABLE, NEW_MULTI_ARRAY, NULL_POINTER, THROW, UNLOCK
from indybench.core.memory.layout cimport Handler, Insn, Machine, Object, Slot, Trap, Word, array_size
from indybench.core.memory.layout cimport has_room, header, i32, rarely, u32, u64


cdef inline Trap new_instance(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """An instance of `shape`, of `imm` bytes."""
    cdef u64 size = <u32>i.imm
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    return to_int(i, r, vm, then, allocate(i, vm, i.shape, size))

cdef inline Trap new_finalizable(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return trap(i, r, vm, NEW_FINALIZABLE)

cdef inline Trap new_array(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """An array of `shape`, with `b` elements of `1 << c` bytes."""
    cdef i32 length = r[i.b].i
    if rarely(<u32>length > MAX_ARRAY_LENGTH):
        return trap_with(i, r, vm, BAD_LENGTH, length, 0)
    cdef u64 size = array_size(i.c, length)
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    cdef Word array = allocate(i, vm, i.shape, size)
    header(vm, array).length = length
    return to_int(i, r, vm, then, array)

cdef inline Trap new_multi_array(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """An array of `shape`, with the `c` lengths in the registers from `b`."""
    return trap(i, r, vm, NEW_MULTI_ARRAY)


# A type test of `b` against `callee` keeps the last shape it met in `shape`, and at first knows only null.

cdef inline Trap checkcast(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(header(vm, r[i.b].ref).shape != i.shape):
        return check_cast(i, r, vm)
    return then(i + 1, r, vm)

cdef inline Trap instanceof(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(header(vm, r[i.b].ref).shape != i.shape):
        return check_instance(i, r, vm)
    return to_int(i, r, vm, then, i.e)


cdef inline Trap monitorenter(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    cdef Object* target = header(vm, r[i.b].ref)
    if rarely(not r[i.b].ref):
        return trap(i, r, vm, NULL_POINTER)
    if rarely(target.lock != 0 and target.lock ^ vm.lock_owner >= LOCK_COUNT):
        return trap(i, r, vm, LOCK)
    target.lock = (target.lock | vm.lock_owner) + 1
    return then(i + 1, r, vm)

cdef inline Trap monitorexit(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    cdef Object* target = header(vm, r[i.b].ref)
    cdef u32 count = target.lock ^ vm.lock_owner  # larger if there is another owner or a contender
    if rarely(count >= LOCK_CONTENDED):
        return trap(i, r, vm, UNLOCK if r[i.b].ref else NULL_POINTER)
    target.lock = 0 if count == 1 else target.lock - 1
    return then(i + 1, r, vm)

cdef inline Trap athrow(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return trap(i, r, vm, THROW if r[i.b].ref else NULL_POINTER)
