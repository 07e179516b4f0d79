"""Unsafe's access to memory. Register 1 is an object, or null for a raw address; register 2 is the offset.

Threads are green, so plain accesses are volatile and a compare-and-set needs no atomic instruction.
"""

from libc.string cimport memmove, memset

from indybench.core.engine.handlers.steps cimport allocate, give_int, give_long, leave, no_room, trap
from indybench.core.memory.layout cimport NATIVE, Insn, Machine, Slot, Trap, Word, address, has_room, i64
from indybench.core.memory.layout cimport is_wide, mirrored, rarely, read, shape_at, u32, write

from indybench.core.classfile.descriptors import PRIMITIVE_NAMES


cdef inline char* place(Machine* vm, Slot* operands) noexcept nogil:
    return (address(vm, operands[0].ref) if operands[0].ref else <char*>NULL) + operands[1].j

# These have the kind of value that their descriptor names in `c`.

cdef Trap get(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef i64 value = read(place(vm, r + 1), i.c)
    return give_long(r, vm, value != 0 if i.c == b"Z" else value)

cdef Trap put(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    write(vm, place(vm, r + 1), i.c, r[4])
    return leave(r, vm)

cdef inline i64 expected(Insn* i, Slot* r) noexcept nogil:
    return r[4].j if is_wide(i.c) else <u32>r[4].i

cdef inline i64 exchange(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef i64 found = read(place(vm, r + 1), i.c)
    if found == expected(i, r):
        write(vm, place(vm, r + 1), i.c, r[5 + is_wide(i.c)])
    return found

cdef Trap compare_and_exchange(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_long(r, vm, exchange(i, r, vm))

cdef Trap compare_and_set(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_int(r, vm, exchange(i, r, vm) == expected(i, r))


cdef Trap set_memory(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    memset(place(vm, r + 1), r[6].i, r[4].j)
    vm.copied_bytes += r[4].j
    return leave(r, vm)

cdef Trap copy_memory(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    memmove(place(vm, r + 4), place(vm, r + 1), r[7].j)
    vm.copied_bytes += r[7].j
    return leave(r, vm)

cdef Trap copy_swap_memory(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef char* element = place(vm, r + 4)
    cdef char* end = element + r[7].j
    cdef i64 size = r[9].j, k
    memmove(element, place(vm, r + 1), r[7].j)
    vm.copied_bytes += r[7].j
    while element < end:
        for k in range(size >> 1):
            element[k], element[size - 1 - k] = element[size - 1 - k], element[k]
        element += size
    return leave(r, vm)

cdef Trap allocate_instance(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Word shape = mirrored(vm, r[1].ref) if r[1].ref else 0
    if rarely(not shape or not shape_at(vm, shape).is_instantiable):
        return trap(i, r, vm, NATIVE)
    cdef u32 size = shape_at(vm, shape).size
    if rarely(not has_room(vm, size)):
        return no_room(i, r, vm, size)
    return give_int(r, vm, allocate(i, vm, shape, size))


cdef str UNSAFE = "jdk/internal/misc/Unsafe", OBJECT = "Ljava/lang/Object;"
HANDLERS = {
    f"{UNSAFE}.setMemory0({OBJECT}JJB)V": <size_t>set_memory,
    f"{UNSAFE}.copyMemory0({OBJECT}J{OBJECT}JJ)V": <size_t>copy_memory,
    f"{UNSAFE}.copySwapMemory0({OBJECT}J{OBJECT}JJJ)V": <size_t>copy_swap_memory,
    f"{UNSAFE}.allocateInstance(Ljava/lang/Class;){OBJECT}": <size_t>allocate_instance,
}
KINDS = {}


cdef declare(str descriptor, str name):
    handlers = {}
    for suffix in ("", "Volatile"):
        handlers[f"{UNSAFE}.get{name}{suffix}({OBJECT}J){descriptor}"] = <size_t>get
        handlers[f"{UNSAFE}.put{name}{suffix}({OBJECT}J{descriptor})V"] = <size_t>put
    if name in ("Int", "Long", "Reference"):  # Java builds the narrower ones out of these
        operands = f"({OBJECT}J{descriptor}{descriptor})"
        handlers[f"{UNSAFE}.compareAndSet{name}{operands}Z"] = <size_t>compare_and_set
        handlers[f"{UNSAFE}.compareAndExchange{name}{operands}{descriptor}"] = <size_t>compare_and_exchange
    HANDLERS.update(handlers)
    KINDS.update(dict.fromkeys(handlers, ord(descriptor[0])))


for _descriptor in "ZBCSIJFD":
    declare(_descriptor, PRIMITIVE_NAMES[_descriptor].capitalize())
declare(OBJECT, "Reference")
