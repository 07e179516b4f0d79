"""Moves, arithmetic and conversions: `a = b op c`, or `a = b op wide` with a constant."""

cimport indybench.core.classfile.opcodes as op
from libc.math cimport fmod, fmodf
from libc.stdint cimport INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN

from indybench.core.engine.handlers.steps cimport to_double, to_float, to_int, to_long, trap
from indybench.core.memory.layout cimport DIVISION_BY_ZERO, i32, i64, rarely, u16, u32, u64


cdef Trap move(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l)

cdef Trap load_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, i.wide)


# int

cdef Trap iadd(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i + r[i.c].i)

cdef Trap isub(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i - r[i.c].i)

cdef Trap imul(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i * r[i.c].i)

cdef Trap idiv(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(r[i.c].i == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_int(i, r, vm, -r[i.b].i if r[i.c].i == -1 else r[i.b].i / r[i.c].i)

cdef Trap irem(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(r[i.c].i == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_int(i, r, vm, 0 if r[i.c].i == -1 else r[i.b].i % r[i.c].i)

cdef Trap ishl(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <u32>r[i.b].i << (r[i.c].i & 31))

cdef Trap ishr(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i >> (r[i.c].i & 31))

cdef Trap iushr(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <u32>r[i.b].i >> (r[i.c].i & 31))

cdef Trap iand(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i & r[i.c].i)

cdef Trap ior(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i | r[i.c].i)

cdef Trap ixor(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i ^ r[i.c].i)


# int, with a constant. A divisor is neither 0 nor -1.

cdef Trap iadd_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i + <i32>i.wide)

cdef Trap imul_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i * <i32>i.wide)

cdef Trap idiv_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i / <i32>i.wide)

cdef Trap irem_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i % <i32>i.wide)

cdef Trap ishl_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <u32>r[i.b].i << (i.wide & 31))

cdef Trap ishr_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i >> (i.wide & 31))

cdef Trap iushr_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <u32>r[i.b].i >> (i.wide & 31))

cdef Trap iand_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i & <i32>i.wide)

cdef Trap ior_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i | <i32>i.wide)

cdef Trap ixor_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, r[i.b].i ^ <i32>i.wide)


# long

cdef Trap ladd(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l + r[i.c].l)

cdef Trap lsub(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l - r[i.c].l)

cdef Trap lmul(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l * r[i.c].l)

cdef Trap ldiv(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(r[i.c].l == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_long(i, r, vm, -r[i.b].l if r[i.c].l == -1 else r[i.b].l / r[i.c].l)

cdef Trap lrem(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if rarely(r[i.c].l == 0):
        return trap(i, r, vm, DIVISION_BY_ZERO)
    return to_long(i, r, vm, 0 if r[i.c].l == -1 else r[i.b].l % r[i.c].l)

cdef Trap lshl(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, <u64>r[i.b].l << (r[i.c].i & 63))

cdef Trap lshr(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l >> (r[i.c].i & 63))

cdef Trap lushr(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, <u64>r[i.b].l >> (r[i.c].i & 63))

cdef Trap land(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l & r[i.c].l)

cdef Trap lor(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l | r[i.c].l)

cdef Trap lxor(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l ^ r[i.c].l)


# long, with a constant. A divisor is neither 0 nor -1.

cdef Trap ladd_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l + i.wide)

cdef Trap lmul_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l * i.wide)

cdef Trap ldiv_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l / i.wide)

cdef Trap lrem_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l % i.wide)

cdef Trap lshl_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, <u64>r[i.b].l << (i.wide & 63))

cdef Trap lshr_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l >> (i.wide & 63))

cdef Trap lushr_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, <u64>r[i.b].l >> (i.wide & 63))

cdef Trap land_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l & i.wide)

cdef Trap lor_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l | i.wide)

cdef Trap lxor_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, r[i.b].l ^ i.wide)


# float and double

cdef inline double constant(Insn* i) noexcept nogil:
    return (<double*>&i.wide)[0]

cdef inline i32 compare(double x, double y, i32 unordered) noexcept nogil:
    return 1 if x > y else 0 if x == y else -1 if x < y else unordered

cdef Trap fadd(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, r[i.b].f + r[i.c].f)

cdef Trap fsub(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, r[i.b].f - r[i.c].f)

cdef Trap fmul(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, r[i.b].f * r[i.c].f)

cdef Trap fdiv(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, r[i.b].f / r[i.c].f)

cdef Trap frem(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, fmodf(r[i.b].f, r[i.c].f))

cdef Trap fcmpl(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, compare(r[i.b].f, r[i.c].f, -1))

cdef Trap fcmpg(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, compare(r[i.b].f, r[i.c].f, 1))

cdef Trap dadd(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d + r[i.c].d)

cdef Trap dsub(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d - r[i.c].d)

cdef Trap dmul(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d * r[i.c].d)

cdef Trap ddiv(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d / r[i.c].d)

cdef Trap drem(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, fmod(r[i.b].d, r[i.c].d))

cdef Trap dcmpl(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, compare(r[i.b].d, r[i.c].d, -1))

cdef Trap dcmpg(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, compare(r[i.b].d, r[i.c].d, 1))

cdef Trap dadd_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d + constant(i))

cdef Trap dsub_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d - constant(i))

cdef Trap dmul_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d * constant(i))

cdef Trap ddiv_constant(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, r[i.b].d / constant(i))


# One operand, and lcmp. Conversions to integers saturate, and take NaN to 0.

cdef inline i32 saturate_int(double x) noexcept nogil:
    return <i32>x if -2147483648.0 < x < 2147483647.0 else INT32_MAX if x > 0 else INT32_MIN if x < 0 else 0

cdef inline i64 saturate_long(double x) noexcept nogil:
    cdef double limit = 9223372036854775808.0
    return <i64>x if -limit < x < limit else INT64_MAX if x > 0 else INT64_MIN if x < 0 else 0

cdef Trap ineg(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, -r[i.b].i)

cdef Trap lneg(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, -r[i.b].l)

cdef Trap fneg(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, -r[i.b].f)

cdef Trap dneg(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, -r[i.b].d)

cdef Trap i2l(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, <i64>r[i.b].i)

cdef Trap i2f(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, <float>r[i.b].i)

cdef Trap i2d(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, <double>r[i.b].i)

cdef Trap l2i(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <i32>r[i.b].l)

cdef Trap l2f(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, <float>r[i.b].l)

cdef Trap l2d(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, <double>r[i.b].l)

cdef Trap f2i(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, saturate_int(r[i.b].f))

cdef Trap f2l(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, saturate_long(r[i.b].f))

cdef Trap f2d(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_double(i, r, vm, <double>r[i.b].f)

cdef Trap d2i(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, saturate_int(r[i.b].d))

cdef Trap d2l(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_long(i, r, vm, saturate_long(r[i.b].d))

cdef Trap d2f(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_float(i, r, vm, <float>r[i.b].d)

cdef Trap i2b(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <signed char>r[i.b].i)

cdef Trap i2c(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <u16>r[i.b].i)

cdef Trap i2s(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, <short>r[i.b].i)

cdef Trap lcmp(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return to_int(i, r, vm, (r[i.b].l > r[i.c].l) - (r[i.b].l < r[i.c].l))


cdef void define(int opcode, Handler with_registers, Handler with_constant=NULL) noexcept:
    on_registers[opcode], on_constant[opcode] = with_registers, with_constant


define(op.IADD, iadd, iadd_constant)
define(op.ISUB, isub)
define(op.IMUL, imul, imul_constant)
define(op.IDIV, idiv, idiv_constant)
define(op.IREM, irem, irem_constant)
define(op.ISHL, ishl, ishl_constant)
define(op.ISHR, ishr, ishr_constant)
define(op.IUSHR, iushr, iushr_constant)
define(op.IAND, iand, iand_constant)
define(op.IOR, ior, ior_constant)
define(op.IXOR, ixor, ixor_constant)
define(op.LADD, ladd, ladd_constant)
define(op.LSUB, lsub)
define(op.LMUL, lmul, lmul_constant)
define(op.LDIV, ldiv, ldiv_constant)
define(op.LREM, lrem, lrem_constant)
define(op.LSHL, lshl, lshl_constant)
define(op.LSHR, lshr, lshr_constant)
define(op.LUSHR, lushr, lushr_constant)
define(op.LAND, land, land_constant)
define(op.LOR, lor, lor_constant)
define(op.LXOR, lxor, lxor_constant)
define(op.FADD, fadd)
define(op.FSUB, fsub)
define(op.FMUL, fmul)
define(op.FDIV, fdiv)
define(op.FREM, frem)
define(op.FCMPL, fcmpl)
define(op.FCMPG, fcmpg)
define(op.DADD, dadd, dadd_constant)
define(op.DSUB, dsub, dsub_constant)
define(op.DMUL, dmul, dmul_constant)
define(op.DDIV, ddiv, ddiv_constant)
define(op.DREM, drem)
define(op.DCMPL, dcmpl)
define(op.DCMPG, dcmpg)
define(op.INEG, ineg)
define(op.LNEG, lneg)
define(op.FNEG, fneg)
define(op.DNEG, dneg)
define(op.I2L, i2l)
define(op.I2F, i2f)
define(op.I2D, i2d)
define(op.L2I, l2i)
define(op.L2F, l2f)
define(op.L2D, l2d)
define(op.F2I, f2i)
define(op.F2L, f2l)
define(op.F2D, f2d)
define(op.D2I, d2i)
define(op.D2L, d2l)
define(op.D2F, d2f)
define(op.I2B, i2b)
define(op.I2C, i2c)
define(op.I2S, i2s)
define(op.LCMP, lcmp)
