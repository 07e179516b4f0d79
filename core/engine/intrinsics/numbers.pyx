"""Bit casts, and the methods of Math that HotSpot's interpreter also replaces with machine code.

Their Java versions allocate, so running those would count bytes that HotSpot does not have.
"""

from libc cimport math

from indybench.core.engine.handlers.steps cimport give_int, give_long, go, to_double
from indybench.core.engine.intrinsics.elementary cimport cos, exp, log, log10, power, sin, tan
from indybench.core.memory.layout cimport Insn, Machine, Slot, Trap

cdef extern from "math.h" nogil:
    float fmaf(float, float, float)


cdef inline Trap give_double(Slot* r, Machine* vm, double value) noexcept nogil:
    cdef Insn* call = r[-1].insn
    vm.room += call.depth
    return to_double(call, r[-2].regs, vm, go, value)

cdef inline Trap give_result(Slot* r, Machine* vm, double value) noexcept nogil:
    """Which NaN an operation makes depends on the processor."""
    return give_double(r, vm, math.NAN if math.isnan(value) else value)

cdef Trap same_bits(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_long(r, vm, r[0].j)

cdef Trap sqrt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_double(r, vm, math.sqrt(r[0].d))

cdef Trap math_sin(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, sin(r[0].d))

cdef Trap math_cos(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, cos(r[0].d))

cdef Trap math_tan(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, tan(r[0].d))

cdef Trap math_log(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, log(r[0].d))

cdef Trap math_log10(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, log10(r[0].d))

cdef Trap math_exp(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, exp(r[0].d))

cdef Trap math_power(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_result(r, vm, power(r[0].d, r[2].d))

cdef Trap fma_double(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_double(r, vm, math.fma(r[0].d, r[2].d, r[4].d))

cdef Trap fma_float(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    cdef Slot bits
    bits.f = fmaf(r[0].f, r[1].f, r[2].f)
    return give_int(r, vm, bits.i)


HANDLERS = {
    "java/lang/Float.floatToRawIntBits(F)I": <size_t>same_bits,
    "java/lang/Float.intBitsToFloat(I)F": <size_t>same_bits,
    "java/lang/Double.doubleToRawLongBits(D)J": <size_t>same_bits,
    "java/lang/Double.longBitsToDouble(J)D": <size_t>same_bits,
    "java/lang/StrictMath.sqrt(D)D": <size_t>sqrt,
    "java/lang/Math.sqrt(D)D": <size_t>sqrt,
    "java/lang/Math.sin(D)D": <size_t>math_sin,
    "java/lang/Math.cos(D)D": <size_t>math_cos,
    "java/lang/Math.tan(D)D": <size_t>math_tan,
    "java/lang/Math.log(D)D": <size_t>math_log,
    "java/lang/Math.log10(D)D": <size_t>math_log10,
    "java/lang/Math.exp(D)D": <size_t>math_exp,
    "java/lang/Math.pow(DD)D": <size_t>math_power,
    "java/lang/Math.fma(DDD)D": <size_t>fma_double,
    "java/lang/Math.fma(FFF)F": <size_t>fma_float,
}
