# Branches. Each counts the times it is taken, and pays for that from the thread's quantum.

from indybench.core.engine.handlers.steps cimport go, trap
from indybench.core.memory.layout cimport QUANTUM_OVER, RETURN_FROM_SUBROUTINE, Handler, Insn, Machine
from indybench.core.memory.layout cimport Slot, Trap, i32, rarely, u32


cdef inline Trap take(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    vm.fuel -= 1
    if rarely(vm.fuel < 0):
        return trap(i, r, vm, QUANTUM_OVER)
    i.taken += 1
    return then(i.target, r, vm)

cdef inline Trap take_if(Insn* i, Slot* r, Machine* vm, Handler then, bint condition) noexcept nogil:
    if condition:
        return take(i, r, vm, go)
    return then(i + 1, r, vm)

cdef inline Trap goto_(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take(i, r, vm, then)

cdef inline Trap jump(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """Stands for no bytecode, so it is neither counted nor paid for."""
    return then(i.target, r, vm)


# Ints and references: `b` against `c`

cdef inline Trap int_eq(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i == r[i.c].i)

cdef inline Trap int_ne(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i != r[i.c].i)

cdef inline Trap int_lt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i < r[i.c].i)

cdef inline Trap int_ge(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i >= r[i.c].i)

cdef inline Trap int_gt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i > r[i.c].i)

cdef inline Trap int_le(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i <= r[i.c].i)


# The same against `imm`

cdef inline Trap int_eq_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i == i.imm)

cdef inline Trap int_ne_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i != i.imm)

cdef inline Trap int_lt_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i < i.imm)

cdef inline Trap int_ge_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i >= i.imm)

cdef inline Trap int_gt_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i > i.imm)

cdef inline Trap int_le_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].i <= i.imm)


# lcmp and the branch on its result

cdef inline Trap long_eq(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j == r[i.c].j)

cdef inline Trap long_ne(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j != r[i.c].j)

cdef inline Trap long_lt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j < r[i.c].j)

cdef inline Trap long_ge(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j >= r[i.c].j)

cdef inline Trap long_gt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j > r[i.c].j)

cdef inline Trap long_le(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j <= r[i.c].j)


# The same against `imm`

cdef inline Trap long_eq_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j == i.imm)

cdef inline Trap long_ne_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j != i.imm)

cdef inline Trap long_lt_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j < i.imm)

cdef inline Trap long_ge_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j >= i.imm)

cdef inline Trap long_gt_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j > i.imm)

cdef inline Trap long_le_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].j <= i.imm)


# dcmpl or dcmpg and the branch on its result. The `not` forms are taken for NaN.

cdef inline Trap double_eq(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].d == r[i.c].d)

cdef inline Trap double_ne(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].d != r[i.c].d)

cdef inline Trap double_lt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].d < r[i.c].d)

cdef inline Trap double_ge(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].d >= r[i.c].d)

cdef inline Trap double_gt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].d > r[i.c].d)

cdef inline Trap double_le(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, r[i.b].d <= r[i.c].d)

cdef inline Trap double_not_lt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, not r[i.b].d < r[i.c].d)

cdef inline Trap double_not_ge(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, not r[i.b].d >= r[i.c].d)

cdef inline Trap double_not_gt(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, not r[i.b].d > r[i.c].d)

cdef inline Trap double_not_le(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return take_if(i, r, vm, then, not r[i.b].d <= r[i.c].d)


# A switch on `b` is followed by a goto for its default, and then by one for each of its `wide` cases.

cdef inline Trap tableswitch(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    cdef u32 index = r[i.b].i - i.imm
    return take(i + 2 + index if index < i.wide else i + 1, r, vm, go)

cdef inline Trap lookupswitch(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    """Each case has its key in `imm`, in rising order."""
    cdef i32 key = r[i.b].i
    cdef Insn* low = i + 2
    cdef Insn* high = low + i.wide
    cdef Insn* middle
    while low < high:
        middle = low + ((high - low) >> 1)
        if middle.imm == key:
            return take(middle, r, vm, go)
        if middle.imm < key:
            low = middle + 1
        else:
            high = middle
    return take(i + 1, r, vm, go)

cdef inline Trap ret(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return trap(i, r, vm, RETURN_FROM_SUBROUTINE)
