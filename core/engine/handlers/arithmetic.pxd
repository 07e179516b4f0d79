# Moves, arithmetic and conversions: `a = b op c`, or `a = b op wide` with a constant.

from libc.math cimport fmod, fmodf
from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN

from indybench.core.engine.handlers.steps cimport to_double, to_float, to_int, to_long, trap
from indybench.core.memory.layout cimport DIVISION_BY_ZERO, Handler, Insn, Machine, Slot, Trap, i32, i64
from indybench.core.memory.layout cimport rarely, u16, u32, u64


cdef inline Trap move(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j)

cdef inline Trap load_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, i.wide)


# int

cdef inline Trap iadd(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i + r[i.c].i)

cdef inline Trap isub(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i - r[i.c].i)

cdef inline Trap imul(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i * r[i.c].i)

cdef inline Trap idiv(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(r[i.c].i == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_int(i, r, vm, then, -r[i.b].i if r[i.c].i == -1 else r[i.b].i / r[i.c].i)

cdef inline Trap irem(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(r[i.c].i == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_int(i, r, vm, then, 0 if r[i.c].i == -1 else r[i.b].i % r[i.c].i)

cdef inline Trap ishl(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <u32>r[i.b].i << (r[i.c].i & 31))

cdef inline Trap ishr(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i >> (r[i.c].i & 31))

cdef inline Trap iushr(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <u32>r[i.b].i >> (r[i.c].i & 31))

cdef inline Trap iand(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i & r[i.c].i)

cdef inline Trap ior(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i | r[i.c].i)

cdef inline Trap ixor(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i ^ r[i.c].i)


# int, with a constant. A divisor is neither 0 nor -1.

cdef inline Trap iadd_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i + <i32>i.wide)

cdef inline Trap imul_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i * <i32>i.wide)

cdef inline Trap idiv_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i / <i32>i.wide)

cdef inline Trap irem_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i % <i32>i.wide)

cdef inline Trap ishl_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <u32>r[i.b].i << (i.wide & 31))

cdef inline Trap ishr_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i >> (i.wide & 31))

cdef inline Trap iushr_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <u32>r[i.b].i >> (i.wide & 31))

cdef inline Trap iand_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i & <i32>i.wide)

cdef inline Trap ior_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i | <i32>i.wide)

cdef inline Trap ixor_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, r[i.b].i ^ <i32>i.wide)


# long

cdef inline Trap ladd(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j + r[i.c].j)

cdef inline Trap lsub(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j - r[i.c].j)

cdef inline Trap lmul(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j * r[i.c].j)

cdef inline Trap ldiv(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(r[i.c].j == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_long(i, r, vm, then, -r[i.b].j if r[i.c].j == -1 else r[i.b].j / r[i.c].j)

cdef inline Trap lrem(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    if rarely(r[i.c].j == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_long(i, r, vm, then, 0 if r[i.c].j == -1 else r[i.b].j % r[i.c].j)

cdef inline Trap lshl(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, <u64>r[i.b].j << (r[i.c].i & 63))

cdef inline Trap lshr(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j >> (r[i.c].i & 63))

cdef inline Trap lushr(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, <u64>r[i.b].j >> (r[i.c].i & 63))

cdef inline Trap land(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j & r[i.c].j)

cdef inline Trap lor(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j | r[i.c].j)

cdef inline Trap lxor(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j ^ r[i.c].j)


# long, with a constant. A divisor is neither 0 nor -1.

cdef inline Trap ladd_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j + i.wide)

cdef inline Trap lmul_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j * i.wide)

cdef inline Trap ldiv_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j / i.wide)

cdef inline Trap lrem_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j % i.wide)

cdef inline Trap lshl_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, <u64>r[i.b].j << (i.wide & 63))

cdef inline Trap lshr_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j >> (i.wide & 63))

cdef inline Trap lushr_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, <u64>r[i.b].j >> (i.wide & 63))

cdef inline Trap land_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j & i.wide)

cdef inline Trap lor_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j | i.wide)

cdef inline Trap lxor_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, r[i.b].j ^ i.wide)


# float and double

cdef inline double constant(Insn* i) noexcept nogil:
    return (<double*>&i.wide)[0]

cdef inline i32 compare(double x, double y, i32 unordered) noexcept nogil:
    return 1 if x > y else 0 if x == y else -1 if x < y else unordered

cdef inline Trap fadd(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, r[i.b].f + r[i.c].f)

cdef inline Trap fsub(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, r[i.b].f - r[i.c].f)

cdef inline Trap fmul(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, r[i.b].f * r[i.c].f)

cdef inline Trap fdiv(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, r[i.b].f / r[i.c].f)

cdef inline Trap frem(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, fmodf(r[i.b].f, r[i.c].f))

cdef inline Trap fcmpl(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, compare(r[i.b].f, r[i.c].f, -1))

cdef inline Trap fcmpg(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, compare(r[i.b].f, r[i.c].f, 1))

cdef inline Trap dadd(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d + r[i.c].d)

cdef inline Trap dsub(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d - r[i.c].d)

cdef inline Trap dmul(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d * r[i.c].d)

cdef inline Trap ddiv(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d / r[i.c].d)

cdef inline Trap drem(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, fmod(r[i.b].d, r[i.c].d))

cdef inline Trap dcmpl(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, compare(r[i.b].d, r[i.c].d, -1))

cdef inline Trap dcmpg(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, compare(r[i.b].d, r[i.c].d, 1))

cdef inline Trap dadd_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d + constant(i))

cdef inline Trap dsub_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d - constant(i))

cdef inline Trap dmul_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d * constant(i))

cdef inline Trap ddiv_constant(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, r[i.b].d / constant(i))


# One operand, and lcmp. Conversions to integers saturate, and take NaN to 0.

cdef inline i32 saturate_int(double x) noexcept nogil:
    return <i32>x if -2147483648.0 < x < 2147483647.0 else INT32_MAX if x > 0 else INT32_MIN if x < 0 else 0

cdef inline i64 saturate_long(double x) noexcept nogil:
    cdef double limit = 9223372036854775808.0
    return <i64>x if -limit < x < limit else INT64_MAX if x > 0 else INT64_MIN if x < 0 else 0

cdef inline Trap ineg(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, -r[i.b].i)

cdef inline Trap lneg(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, -r[i.b].j)

cdef inline Trap fneg(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, -r[i.b].f)

cdef inline Trap dneg(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, -r[i.b].d)

cdef inline Trap i2l(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, <i64>r[i.b].i)

cdef inline Trap i2f(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, <float>r[i.b].i)

cdef inline Trap i2d(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, <double>r[i.b].i)

cdef inline Trap l2i(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <i32>r[i.b].j)

cdef inline Trap l2f(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, <float>r[i.b].j)

cdef inline Trap l2d(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, <double>r[i.b].j)

cdef inline Trap f2i(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, saturate_int(r[i.b].f))

cdef inline Trap f2l(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, saturate_long(r[i.b].f))

cdef inline Trap f2d(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_double(i, r, vm, then, <double>r[i.b].f)

cdef inline Trap d2i(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, saturate_int(r[i.b].d))

cdef inline Trap d2l(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_long(i, r, vm, then, saturate_long(r[i.b].d))

cdef inline Trap d2f(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_float(i, r, vm, then, <float>r[i.b].d)

cdef inline Trap i2b(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <signed char>r[i.b].i)

cdef inline Trap i2c(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <u16>r[i.b].i)

cdef inline Trap i2s(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, <short>r[i.b].i)

cdef inline Trap lcmp(Insn* i, Slot* r, Machine* vm, Handler then) noexcept nogil:
    return to_int(i, r, vm, then, (r[i.b].j > r[i.c].j) - (r[i.b].j < r[i.c].j))
