"""Allocation, type tests, uncontended locks and athrow."""

from indybench.core.engine.handlers.steps cimport allocate, no_room, step, to_int, trap, trap_with
from indybench.core.memory.layout cimport BAD_CAST, BAD_LENGTH, LOCK, LOCK_CONTENDED, LOCK_COUNT
from indybench.core.memory.layout cimport MAX_ARRAY_LENGTH, NEW_FINALIZABLE, NEW_MULTI_ARRAY, NULL_POINTER
from indybench.core.memory.layout cimport THROW, UNLINKED, UNLOCK, Object, Word, array_size, has_room, header, i32
from indybench.core.memory.layout cimport is_subtype, rarely, u32, u64


cdef Trap new(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """An instance of `shape`, of `imm` bytes."""
    cdef u64 size = <u32>i.imm
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    return to_int(i, r, vm, allocate(i, vm, i.shape, size))

cdef Trap new_finalizable(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, NEW_FINALIZABLE)

cdef Trap new_array(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """An array of `shape`, with `b` elements of `1 << c` bytes."""
    cdef i32 length = r[i.b].i
    if rarely(<u32>length > MAX_ARRAY_LENGTH):
        return trap_with(i, r, vm, BAD_LENGTH, length, 0)
    cdef u64 size = array_size(i.c, length)
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    cdef Word array = allocate(i, vm, i.shape, size)
    header(vm, array).length = length
    return to_int(i, r, vm, array)

cdef Trap new_multi_array(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """An array of `shape`, with the `c` lengths in the registers from `b`."""
    return trap(i, r, vm, NEW_MULTI_ARRAY)


# A type test of `b` against `callee` keeps the last shape it met in `shape`. It starts out knowing null,
# and is linked only when it meets something else.

cdef Trap checkcast(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = header(vm, r[i.b].ref).shape
    if rarely(shape != i.shape) and shape:
        if not i.callee:
            return trap(i, r, vm, UNLINKED)
        if not is_subtype(vm, shape, i.callee):
            return trap_with(i, r, vm, BAD_CAST, shape, i.callee)
        i.shape = shape
    return step(i, r, vm)

cdef Trap instanceof(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = header(vm, r[i.b].ref).shape
    if rarely(shape != i.shape):
        if not i.callee:
            return trap(i, r, vm, UNLINKED)
        i.shape, i.e = shape, shape != 0 and is_subtype(vm, shape, i.callee)
    return to_int(i, r, vm, i.e)


cdef Trap monitorenter(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Object* target = header(vm, r[i.b].ref)
    if rarely(not r[i.b].ref):
        return trap(i, r, vm, NULL_POINTER)
    if rarely(target.lock != 0 and target.lock ^ vm.lock_owner >= LOCK_COUNT):
        return trap(i, r, vm, LOCK)
    target.lock = (target.lock | vm.lock_owner) + 1
    return step(i, r, vm)

cdef Trap monitorexit(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Object* target = header(vm, r[i.b].ref)
    cdef u32 count = target.lock ^ vm.lock_owner  # larger if there is another owner or a contender
    if rarely(count >= LOCK_CONTENDED):
        return trap(i, r, vm, UNLOCK if r[i.b].ref else NULL_POINTER)
    target.lock = 0 if count == 1 else target.lock - 1
    return step(i, r, vm)

cdef Trap athrow(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, THROW if r[i.b].ref else NULL_POINTER)
