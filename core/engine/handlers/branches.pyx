"""Branches. Each counts the times it is taken, and pays for that from the thread's quantum."""

from indybench.core.engine.handlers.steps cimport go, step, trap
from indybench.core.memory.layout cimport QUANTUM_OVER, RETURN_FROM_SUBROUTINE, i32, rarely, u32


cdef inline Trap take(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    vm.fuel -= 1
    if rarely(vm.fuel < 0):
        return trap(i, r, vm, QUANTUM_OVER)
    i.taken += 1
    return go(i.target, r, vm)

cdef inline Trap take_if(Insn* i, Slot* r, Machine* vm, bint condition) noexcept nogil:
    if condition:
        return take(i, r, vm)
    return step(i, r, vm)

cdef Trap goto_(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take(i, r, vm)

cdef Trap jump(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """Stands for no bytecode, so it is neither counted nor paid for."""
    return go(i.target, r, vm)


# Ints and references: `b` against `c`

cdef Trap int_eq(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i == r[i.c].i)

cdef Trap int_ne(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i != r[i.c].i)

cdef Trap int_lt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i < r[i.c].i)

cdef Trap int_ge(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i >= r[i.c].i)

cdef Trap int_gt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i > r[i.c].i)

cdef Trap int_le(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i <= r[i.c].i)


# The same against `imm`

cdef Trap int_eq_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i == i.imm)

cdef Trap int_ne_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i != i.imm)

cdef Trap int_lt_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i < i.imm)

cdef Trap int_ge_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i >= i.imm)

cdef Trap int_gt_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i > i.imm)

cdef Trap int_le_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].i <= i.imm)


# lcmp and the branch on its result

cdef Trap long_eq(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l == r[i.c].l)

cdef Trap long_ne(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l != r[i.c].l)

cdef Trap long_lt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l < r[i.c].l)

cdef Trap long_ge(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l >= r[i.c].l)

cdef Trap long_gt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l > r[i.c].l)

cdef Trap long_le(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l <= r[i.c].l)


# The same against `imm`

cdef Trap long_eq_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l == i.imm)

cdef Trap long_ne_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l != i.imm)

cdef Trap long_lt_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l < i.imm)

cdef Trap long_ge_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l >= i.imm)

cdef Trap long_gt_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l > i.imm)

cdef Trap long_le_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].l <= i.imm)


# dcmpl or dcmpg and the branch on its result. The `not` forms are taken for NaN.

cdef Trap double_eq(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].d == r[i.c].d)

cdef Trap double_ne(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].d != r[i.c].d)

cdef Trap double_lt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].d < r[i.c].d)

cdef Trap double_ge(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].d >= r[i.c].d)

cdef Trap double_gt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].d > r[i.c].d)

cdef Trap double_le(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, r[i.b].d <= r[i.c].d)

cdef Trap double_not_lt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, not r[i.b].d < r[i.c].d)

cdef Trap double_not_ge(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, not r[i.b].d >= r[i.c].d)

cdef Trap double_not_gt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, not r[i.b].d > r[i.c].d)

cdef Trap double_not_le(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return take_if(i, r, vm, not r[i.b].d <= r[i.c].d)


# A switch on `b` is followed by a goto for its default, and then by one for each of its `wide` cases.

cdef Trap tableswitch(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef u32 index = r[i.b].i - i.imm
    return take(i + 2 + index if index < i.wide else i + 1, r, vm)

cdef Trap lookupswitch(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    """Each case has its key in `imm`, in rising order."""
    cdef i32 key = r[i.b].i
    cdef Insn* low = i + 2
    cdef Insn* high = low + i.wide
    cdef Insn* middle
    while low < high:
        middle = low + ((high - low) >> 1)
        if middle.imm == key:
            return take(middle, r, vm)
        if middle.imm < key:
            low = middle + 1
        else:
            high = middle
    return take(i + 1, r, vm)

cdef Trap ret(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return trap(i, r, vm, RETURN_FROM_SUBROUTINE)


if_int[:] = [int_eq, int_ne, int_lt, int_ge, int_gt, int_le]
if_int_constant[:] = [
    int_eq_constant, int_ne_constant, int_lt_constant, int_ge_constant, int_gt_constant, int_le_constant
]
if_long[:] = [long_eq, long_ne, long_lt, long_ge, long_gt, long_le]
if_long_constant[:] = [
    long_eq_constant, long_ne_constant, long_lt_constant, long_ge_constant, long_gt_constant, long_le_constant
]
if_double_nan_low[:] = [double_eq, double_ne, double_not_ge, double_ge, double_gt, double_not_gt]
if_double_nan_high[:] = [double_eq, double_ne, double_lt, double_not_lt, double_not_le, double_le]
