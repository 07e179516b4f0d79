"""System.arraycopy and java.lang.reflect.Array."""

from libc.string cimport memmove

from indybench.core.engine.handlers.steps cimport allocate, give_int, leave, no_room, trap
from indybench.core.memory.layout cimport ARRAY_BASE, MAX_ARRAY_LENGTH, NATIVE, Insn, Machine, Shape, Slot
from indybench.core.memory.layout cimport Trap, Word, address, array_size, has_room, header, i64, is_subtype
from indybench.core.memory.layout cimport mirrored, rarely, shape_at, shape_of, store_reference, u32, u64


cdef inline bint in_bounds(Machine* vm, Word array, i64 start, i64 count) noexcept nogil:
    return start >= 0 and count >= 0 and start + count <= header(vm, array).length

cdef Trap arraycopy(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word source = r[0].ref, target = r[2].ref, element
    cdef i64 count = r[4].i, k
    if rarely(not source or not target):
        return trap(i, r, vm, NATIVE)
    cdef Shape* shape = shape_of(vm, target)
    cdef bint fits = header(vm, source).shape == header(vm, target).shape and shape.component != 0
    if rarely(not fits and not (shape.holds_references and shape_of(vm, source).holds_references)):
        return trap(i, r, vm, NATIVE)
    if rarely(not in_bounds(vm, source, r[1].i, count) or not in_bounds(vm, target, r[3].i, count)):
        return trap(i, r, vm, NATIVE)
    cdef char* origin = address(vm, source) + ARRAY_BASE + (<i64>r[1].i << shape.element_shift)
    cdef char* place = address(vm, target) + ARRAY_BASE + (<i64>r[3].i << shape.element_shift)
    if not fits and not is_subtype(vm, header(vm, source).shape, header(vm, target).shape):
        for k in range(count):
            element = (<Word*>origin)[k]
            if element and not is_subtype(vm, header(vm, element).shape, shape.component):
                count = k
                break
    memmove(place, origin, count << shape.element_shift)
    vm.copied_bytes += count << shape.element_shift
    if shape.holds_references and place < vm.young_start:
        for k in range(count):
            store_reference(vm, <Word*>place + k, (<Word*>place)[k])
    if rarely(count < r[4].i):  # the elements before the one that does not fit stay copied
        return trap(i, r, vm, NATIVE)
    return leave(r, vm)

cdef Trap new_array(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = shape_at(vm, mirrored(vm, r[0].ref)).array if r[0].ref else 0
    if rarely(not shape or <u32>r[1].i > MAX_ARRAY_LENGTH):
        return trap(i, r, vm, NATIVE)
    cdef u64 size = array_size(shape_at(vm, shape).element_shift, r[1].i)
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    cdef Word array = allocate(i, vm, shape, size)
    header(vm, array).length = r[1].i
    return give_int(r, vm, array)

cdef Trap get_length(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(not r[0].ref or not shape_of(vm, r[0].ref).component):
        return trap(i, r, vm, NATIVE)
    return give_int(r, vm, header(vm, r[0].ref).length)


HANDLERS = {
    "java/lang/System.arraycopy(Ljava/lang/Object;ILjava/lang/Object;II)V": <size_t>arraycopy,
    "java/lang/reflect/Array.newArray(Ljava/lang/Class;I)Ljava/lang/Object;": <size_t>new_array,
    "java/lang/reflect/Array.getLength(Ljava/lang/Object;)I": <size_t>get_length,
}
