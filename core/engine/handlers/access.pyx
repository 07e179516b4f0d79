"""Loads and stores: fields at `b + imm`, statics at `address`, and elements at `b[c]`.

A load's result, or a store's value, is in `a`. Floats and references move as ints, doubles as longs.
"""

from indybench.core.engine.handlers.steps cimport step, to_int, to_long, trap, trap_with
from indybench.core.memory.layout cimport ARRAY_BASE, BAD_ELEMENT, BAD_INDEX, NULL_POINTER, Word, address
from indybench.core.memory.layout cimport header, is_subtype, rarely, read, shape_of, size_of_kind, u32, u64
from indybench.core.memory.layout cimport write

# Each handler passes constants for `place` and `kind`, so the C compiler keeps only its case.
cdef enum Place:
    FIELD, STATIC, ELEMENT


cdef inline bint is_missing(Insn* i, Slot* r, Machine* vm, Place place) noexcept nogil:
    if place == ELEMENT:
        return <u32>r[i.c].i >= <u32>header(vm, r[i.b].ref).length
    return place == FIELD and not r[i.b].ref

cdef Trap missing(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if not r[i.b].ref:
        return trap(i, r, vm, NULL_POINTER)
    return trap_with(i, r, vm, BAD_INDEX, r[i.c].i, header(vm, r[i.b].ref).length)

cdef inline char* locate(Insn* i, Slot* r, Machine* vm, Place place, char kind) noexcept nogil:
    if place == ELEMENT:
        return address(vm, r[i.b].ref) + ARRAY_BASE + <u64><u32>r[i.c].i * size_of_kind(kind)
    return i.address if place == STATIC else address(vm, r[i.b].ref) + <u32>i.imm

cdef inline Trap load(Insn* i, Slot* r, Machine* vm, Place place, char kind) noexcept nogil:
    if rarely(is_missing(i, r, vm, place)):
        return missing(i, r, vm)
    return to_long(i, r, vm, read(locate(i, r, vm, place, kind), kind))

cdef inline Trap store(Insn* i, Slot* r, Machine* vm, Place place, char kind) noexcept nogil:
    if rarely(is_missing(i, r, vm, place)):
        return missing(i, r, vm)
    write(vm, locate(i, r, vm, place, kind), kind, r[i.a])
    return step(i, r, vm)


# Fields

cdef Trap load_byte_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, FIELD, b"B")

cdef Trap load_char_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, FIELD, b"C")

cdef Trap load_short_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, FIELD, b"S")

cdef Trap load_int_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, FIELD, b"I")

cdef Trap load_long_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, FIELD, b"J")

cdef Trap store_boolean_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, FIELD, b"Z")

cdef Trap store_byte_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, FIELD, b"B")

cdef Trap store_short_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, FIELD, b"S")

cdef Trap store_int_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, FIELD, b"I")

cdef Trap store_long_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, FIELD, b"J")

cdef Trap store_reference_field(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, FIELD, b"L")


# Statics

cdef Trap load_byte_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, STATIC, b"B")

cdef Trap load_char_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, STATIC, b"C")

cdef Trap load_short_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, STATIC, b"S")

cdef Trap load_int_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, STATIC, b"I")

cdef Trap load_long_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, STATIC, b"J")

cdef Trap store_boolean_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, STATIC, b"Z")

cdef Trap store_byte_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, STATIC, b"B")

cdef Trap store_short_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, STATIC, b"S")

cdef Trap store_int_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, STATIC, b"I")

cdef Trap store_long_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, STATIC, b"J")

cdef Trap store_reference_static(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, STATIC, b"L")


# Elements

cdef Trap load_byte_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, ELEMENT, b"B")

cdef Trap load_char_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, ELEMENT, b"C")

cdef Trap load_short_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, ELEMENT, b"S")

cdef Trap load_int_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, ELEMENT, b"I")

cdef Trap load_long_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return load(i, r, vm, ELEMENT, b"J")

cdef Trap store_short_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, ELEMENT, b"S")

cdef Trap store_int_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, ELEMENT, b"I")

cdef Trap store_long_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return store(i, r, vm, ELEMENT, b"J")

cdef Trap store_byte_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """bastore also serves boolean arrays, whose shape it has in `shape`."""
    if rarely(header(vm, r[i.b].ref).shape == i.shape):
        return store(i, r, vm, ELEMENT, b"Z")
    return store(i, r, vm, ELEMENT, b"B")

cdef Trap store_reference_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """`shape` and `callee` are the last shapes of array and element that were found to fit."""
    if rarely(header(vm, r[i.b].ref).shape != i.shape or header(vm, r[i.a].ref).shape != i.callee):
        return check_element(i, r, vm)
    return store(i, r, vm, ELEMENT, b"L")

cdef Trap check_element(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word element = header(vm, r[i.a].ref).shape
    if is_missing(i, r, vm, ELEMENT):
        return missing(i, r, vm)
    if element and not is_subtype(vm, element, shape_of(vm, r[i.b].ref).component):
        return trap_with(i, r, vm, BAD_ELEMENT, element, 0)
    i.shape, i.callee = header(vm, r[i.b].ref).shape, element
    return store(i, r, vm, ELEMENT, b"L")

cdef Trap array_length(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(not r[i.b].ref):
        return trap(i, r, vm, NULL_POINTER)
    return to_int(i, r, vm, header(vm, r[i.b].ref).length)


cdef void serve(Access* table, bytes kinds, Handler load, Handler store) noexcept:
    for kind in kinds:
        table[kind] = Access(load, store)


serve(fields, b"Z", load_byte_field, store_boolean_field)
serve(fields, b"B", load_byte_field, store_byte_field)
serve(fields, b"C", load_char_field, store_short_field)
serve(fields, b"S", load_short_field, store_short_field)
serve(fields, b"IF", load_int_field, store_int_field)
serve(fields, b"JD", load_long_field, store_long_field)
serve(fields, b"L", load_int_field, store_reference_field)

serve(statics, b"Z", load_byte_static, store_boolean_static)
serve(statics, b"B", load_byte_static, store_byte_static)
serve(statics, b"C", load_char_static, store_short_static)
serve(statics, b"S", load_short_static, store_short_static)
serve(statics, b"IF", load_int_static, store_int_static)
serve(statics, b"JD", load_long_static, store_long_static)
serve(statics, b"L", load_int_static, store_reference_static)

serve(elements, b"B", load_byte_element, store_byte_element)
serve(elements, b"C", load_char_element, store_short_element)
serve(elements, b"S", load_short_element, store_short_element)
serve(elements, b"IF", load_int_element, store_int_element)
serve(elements, b"JD", load_long_element, store_long_element)
serve(elements, b"L", load_int_element, store_reference_element)
