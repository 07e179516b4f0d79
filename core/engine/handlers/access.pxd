# Loads and stores: fields at `b + imm`, statics at `address`, and elements at `b[c]`.
#
# A load's result, or a store's value, is in `a`. Floats and references move as ints, doubles as longs.

from indybench.core.engine.handlers.misses cimport check_element, missing
from indybench.core.engine.handlers.steps cimport to_int, to_long, trap
from indybench.core.memory.layout cimport ARRAY_BASE, NULL_POINTER, Handler, Insn, Machine, Slot, Trap
from indybench.core.memory.layout cimport address, header, rarely, read, size_of_kind, u32, u64, write

# Each handler passes constants for `place` and `kind`, so the C compiler keeps only its case.
cdef enum Place:
    IN_FIELD, IN_STATIC, IN_ARRAY


cdef inline bint is_missing(Insn* i, Slot* r, Machine* vm, Place place) noexcept nogil:
    if place == IN_ARRAY:
        return <u32>r[i.c].i >= <u32>header(vm, r[i.b].ref).length
    return place == IN_FIELD and not r[i.b].ref

cdef inline char* locate(Insn* i, Slot* r, Machine* vm, Place place, char kind) noexcept nogil:
    if place == IN_ARRAY:
        return address(vm, r[i.b].ref) + ARRAY_BASE + <u64><u32>r[i.c].i * size_of_kind(kind)
    return i.address if place == IN_STATIC else address(vm, r[i.b].ref) + <u32>i.imm

cdef inline Trap load(Insn* i, Slot* r, Machine* vm, Handler then, Place place, char kind) noexcept nogil:
    if rarely(is_missing(i, r, vm, place)):
        return missing(i, r, vm)
    return to_long(i, r, vm, then, read(locate(i, r, vm, place, kind), kind))

cdef inline Trap store(Insn* i, Slot* r, Machine* vm, Handler then, Place place, char kind) noexcept nogil:
    if rarely(is_missing(i, r, vm, place)):
        return missing(i, r, vm)
    write(vm, locate(i, r, vm, place, kind), kind, r[i.a])
    return then(i + 1, r, vm)


# Fields

cdef inline Trap load_byte_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_FIELD, b"B")

cdef inline Trap load_char_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_FIELD, b"C")

cdef inline Trap load_short_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_FIELD, b"S")

cdef inline Trap load_int_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_FIELD, b"I")

cdef inline Trap load_long_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_FIELD, b"J")

cdef inline Trap store_boolean_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_FIELD, b"Z")

cdef inline Trap store_byte_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_FIELD, b"B")

cdef inline Trap store_short_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_FIELD, b"S")

cdef inline Trap store_int_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_FIELD, b"I")

cdef inline Trap store_long_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_FIELD, b"J")

cdef inline Trap store_reference_field(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_FIELD, b"L")


# Statics

cdef inline Trap load_byte_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_STATIC, b"B")

cdef inline Trap load_char_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_STATIC, b"C")

cdef inline Trap load_short_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_STATIC, b"S")

cdef inline Trap load_int_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_STATIC, b"I")

cdef inline Trap load_long_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_STATIC, b"J")

cdef inline Trap store_boolean_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_STATIC, b"Z")

cdef inline Trap store_byte_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_STATIC, b"B")

cdef inline Trap store_short_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_STATIC, b"S")

cdef inline Trap store_int_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_STATIC, b"I")

cdef inline Trap store_long_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_STATIC, b"J")

cdef inline Trap store_reference_static(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_STATIC, b"L")


# Elements

cdef inline Trap load_byte_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_ARRAY, b"B")

cdef inline Trap load_char_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_ARRAY, b"C")

cdef inline Trap load_short_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_ARRAY, b"S")

cdef inline Trap load_int_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_ARRAY, b"I")

cdef inline Trap load_long_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return load(i, r, vm, then, IN_ARRAY, b"J")

cdef inline Trap store_short_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_ARRAY, b"S")

cdef inline Trap store_int_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_ARRAY, b"I")

cdef inline Trap store_long_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return store(i, r, vm, then, IN_ARRAY, b"J")

cdef inline Trap store_byte_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """bastore also serves boolean arrays, whose shape it has in `shape`."""
    if rarely(header(vm, r[i.b].ref).shape == i.shape):
        return store(i, r, vm, then, IN_ARRAY, b"Z")
    return store(i, r, vm, then, IN_ARRAY, b"B")

cdef inline Trap store_reference_element(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """`shape` and `callee` are the last shapes of array and element that were found to fit."""
    if rarely(header(vm, r[i.b].ref).shape != i.shape or header(vm, r[i.a].ref).shape != i.callee):
        return check_element(i, r, vm)
    return store(i, r, vm, then, IN_ARRAY, b"L")

cdef inline Trap array_length(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(not r[i.b].ref):
        return trap(i, r, vm, NULL_POINTER)
    return to_int(i, r, vm, then, header(vm, r[i.b].ref).length)
