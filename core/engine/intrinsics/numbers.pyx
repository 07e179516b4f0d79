"""Bit casts, and the methods of Math that HotSpot's interpreter also replaces with machine code.

Their Java versions allocate, so running those would count bytes that HotSpot does not have.

The last bit of a C library's `sin` depends on its version and on the processor, and a count can depend on
that bit. So we give the double nearest to the true value, which is the same everywhere. It is also closer to
HotSpot's than StrictMath's is.
"""

from libc cimport math
from libc.float cimport LDBL_EPSILON

from indybench.core.engine.handlers.steps cimport give_int, give_long, trap
from indybench.core.memory.layout cimport NATIVE, Insn, Machine, Slot, Trap

cdef extern from "math.h" nogil:
    float fmaf(float, float, float)
    long double sinl(long double)
    long double cosl(long double)
    long double tanl(long double)
    long double logl(long double)
    long double log10l(long double)
    long double expl(long double)
    long double powl(long double, long double)

cdef enum:
    DOUBT = 4  # how many epsilons a C library's long double may be from the true value


cdef inline Trap give_double(Slot* r, Machine* vm, double value) noexcept nogil:
    cdef Slot bits
    bits.d = value
    return give_long(r, vm, bits.j)

cdef inline Trap give_nearest(Insn* i, Slot* r, Machine* vm, long double close) noexcept nogil:
    """About one value in 150 is too near the middle of two doubles, and is left to the native."""
    if math.isnan(close):
        return give_double(r, vm, math.NAN)
    if <double>(close * (1 - DOUBT * LDBL_EPSILON)) != <double>(close * (1 + DOUBT * LDBL_EPSILON)):
        return trap(i, r, vm, NATIVE)
    return give_double(r, vm, <double>close)

cdef Trap same_bits(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_long(r, vm, r[0].j)

cdef Trap sqrt(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_double(r, vm, math.sqrt(r[0].d))

cdef Trap sin(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_nearest(i, r, vm, sinl(r[0].d))

cdef Trap cos(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_nearest(i, r, vm, cosl(r[0].d))

cdef Trap tan(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_nearest(i, r, vm, tanl(r[0].d))

cdef Trap log(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_nearest(i, r, vm, logl(r[0].d))

cdef Trap log10(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_nearest(i, r, vm, log10l(r[0].d))

cdef Trap exp(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    return give_nearest(i, r, vm, expl(r[0].d))

cdef Trap power(Insn* i, Slot* r, Machine* vm) noexcept nogil:
    if r[2].d == 2:
        return give_double(r, vm, r[0].d * r[0].d)
    if math.fabs(r[0].d) == 1 and not math.isfinite(r[2].d):  # C says 1
        return give_double(r, vm, math.NAN)
    return give_nearest(i, r, vm, powl(r[0].d, r[2].d))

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
    "java/lang/Math.sin(D)D": <size_t>sin,
    "java/lang/Math.cos(D)D": <size_t>cos,
    "java/lang/Math.tan(D)D": <size_t>tan,
    "java/lang/Math.log(D)D": <size_t>log,
    "java/lang/Math.log10(D)D": <size_t>log10,
    "java/lang/Math.exp(D)D": <size_t>exp,
    "java/lang/Math.pow(DD)D": <size_t>power,
    "java/lang/Math.fma(DDD)D": <size_t>fma_double,
    "java/lang/Math.fma(FFF)F": <size_t>fma_float,
}
