"""The elementary functions, with the same bits on every machine.

The last bit of a C library's `sin` depends on its version and on the processor, and a count can depend on
that bit. These use only arithmetic whose results IEEE 754 fixes, and leave to the library only zeros,
infinities and NaNs, whose results C fixes.

Each looks up a nearby point in a table, and covers the rest of the way with a few terms of Taylor's series.
The error is under 0.52 ulp, so nearly always the result is the nearest double, as nearly always HotSpot's is.
Only a subnormal result is rounded twice.
"""

from libc cimport math
from libc.float cimport DBL_MIN
from libc.math cimport INFINITY, NAN, fabs

from indybench.core.memory.layout cimport Slot, i64, rarely, u64

from indybench.core.engine.intrinsics import fixed_point

cdef extern from *:
    ctypedef long long i128 "__int128"
    ctypedef unsigned long long u128 "unsigned __int128"

cdef enum:
    OCTAVE = 128  # steps from 1 to 2, for exp
    CELLS = 256  # in one binade, for log
    TURN = 512  # steps round the circle
    TURN_WORDS = 21

# A number of some 79 bits. `high` has at most 26, so that the product of two is exact.
cdef struct Pair:
    double high, low

cdef struct Sum:  # that has not been rounded yet
    double large, small

cdef struct Cell:
    double inverse  # of a point in the cell. It has 8 bits
    double log_high, log_low  # of that point. The first is a multiple of 2**-42, as `ln2_high` is

cdef struct Angle:
    int steps
    Sum rest

cdef double LOWEST_CELL = 181 / 256.0  # about the root of a half, so that no logarithm near 0 is a difference
cdef double ln2_high, ln2_low, step_high, step_middle, step_low
cdef double[OCTAVE][2] powers_of_two
cdef Cell[CELLS] cells
cdef Pair[TURN] sines
cdef Pair exp_step, log10_of_e, step
cdef u64[TURN_WORDS] turns_per_radian  # its bits, after 128 zeros


cdef inline i64 bits_of(double x) noexcept nogil:
    cdef Slot slot
    slot.d = x
    return slot.j

cdef inline double from_bits(i64 bits) noexcept nogil:
    cdef Slot slot
    slot.j = bits
    return slot.d

cdef inline double nearest_integer(double x) noexcept nogil:
    return x + 6755399441055744.0 - 6755399441055744.0  # 1.5 * 2**52, where doubles have no fraction

cdef inline double shorten(double x) noexcept nogil:
    return from_bits(bits_of(x) >> 27 << 27)

cdef inline double rounded(Sum x) noexcept nogil:
    return x.large + x.small

cdef inline Pair pair(Sum x) noexcept nogil:
    cdef double high = shorten(rounded(x))
    return Pair(high, x.large - high + x.small)

cdef inline Pair rough_pair(Sum x) noexcept nogil:
    """Is ready sooner, since `high` does not wait for the small part, but `low` is as large as that."""
    return Pair(shorten(x.large), x.large - shorten(x.large) + x.small)

cdef inline Pair split(double x) noexcept nogil:
    return Pair(shorten(x), x - shorten(x))

cdef inline double total(Pair x) noexcept nogil:
    return x.high + x.low

cdef inline Sum product(Pair x, Pair y) noexcept nogil:
    return Sum(x.high * y.high, x.high * y.low + x.low * total(y))

cdef inline double lost_in_sum(double large, double small) noexcept nogil:
    return large - (large + small) + small


cdef inline double exponential(Sum argument) noexcept nogil:
    cdef double x = argument.large
    if rarely(not fabs(x) < 750):
        return 0 if x < 0 else x + INFINITY
    cdef double steps = nearest_integer(x * (OCTAVE / math.M_LN2))
    cdef double r = x - steps * exp_step.high + (argument.small - steps * exp_step.low), r2 = r * r
    cdef double growth = r + r2 * (0.5 + r * (1 / 6.0)) + r2 * r2 * (1 / 24.0 + r * (1 / 120.0))
    cdef i64 k = <i64>steps
    cdef double* near = powers_of_two[k & (OCTAVE - 1)]
    cdef double mantissa = near[0] + (near[1] + near[0] * growth)
    if rarely(fabs(x) > 700):
        return math.ldexp(mantissa, k >> 7)
    return mantissa * from_bits((1023 + (k >> 7)) << 52)

cdef double exp(double x) noexcept nogil:
    return exponential(Sum(x, -0.0))


cdef inline Sum logarithm(double x) noexcept nogil:
    """Of a positive, finite number, to 68 bits: `power` magnifies the error up to 745 times."""
    cdef i64 bits = bits_of(x)
    if rarely(x < DBL_MIN):
        bits = bits_of(x * 2.0 ** 52) - (<i64>52 << 52)
    cdef i64 offset = bits - bits_of(LOWEST_CELL), exponent = offset >> 52
    cdef Cell* cell = cells + (offset >> 44 & (CELLS - 1))
    cdef Pair mantissa = split(from_bits(bits - exponent * (<i64>1 << 52)))
    cdef double r = mantissa.high * cell.inverse - 1 + mantissa.low * cell.inverse, r2 = r * r  # r is exact
    cdef double coarse = r + 786432.0 - 786432.0  # a multiple of 2**-33, so its square is exact
    cdef double near = exponent * ln2_high + cell.log_high, square = -0.5 * coarse * coarse
    cdef double series = (
        1 / 3.0 - r * 0.25 + r2 * (0.2 - r * (1 / 6.0)) + r2 * r2 * (1 / 7.0 - r * 0.125 + r2 * (1 / 9.0))
    )
    cdef double small = exponent * ln2_low + cell.log_low - 0.5 * (r - coarse) * (r + coarse)
    cdef double lost = lost_in_sum(near, r) + lost_in_sum(near + r, square)
    return Sum(near + r + square, small + lost + r * r2 * series)

cdef double log(double x) noexcept nogil:
    return rounded(logarithm(x)) if 0 < x < INFINITY else math.log(x)

cdef double log10(double x) noexcept nogil:
    return rounded(product(rough_pair(logarithm(x)), log10_of_e)) if 0 < x < INFINITY else math.log(x)

cdef double power(double x, double y) noexcept nogil:
    cdef double sign = 1
    if y == 2:
        return x * x
    if rarely(not (0 < x < INFINITY and fabs(y) < INFINITY)):
        if not (-INFINITY < x < 0 and fabs(y) < INFINITY):
            return NAN if fabs(x) == 1 else math.pow(x, y)  # where C says 1
        if math.floor(y) != y:
            return NAN
        x, sign = -x, 1 if math.floor(y / 2) == y / 2 else -1
    if y == 0.5:
        return math.sqrt(x)
    return sign * exponential(product(pair(logarithm(x)), split(y)))


cdef inline Angle reduce(double x) noexcept nogil:
    """Below a million the first two products are exact. The third must not cancel much of what is left."""
    cdef double steps = nearest_integer(x * (TURN / (2 * math.M_PI)))
    cdef double rest = x - steps * step_high - steps * step_middle
    if rarely(not (fabs(x) < 1e6 and fabs(rest) >= fabs(steps) * 2.0 ** -45)):
        return reduce_exactly(x)
    return Angle(<int>steps, Sum(rest, -steps * step_low))

cdef Angle reduce_exactly(double x) noexcept nogil:
    """Multiplies by only those bits of 1 / 2π that give neither whole turns nor less than 2**-128 of one."""
    if not fabs(x) < INFINITY:
        return Angle(0, Sum(NAN, NAN))
    cdef u128 mantissa = bits_of(x) & ((<i64>1 << 52) - 1) | <i64>1 << 52
    cdef int first = 128 + (bits_of(x) >> 52 & 0x7FF) - 1075
    cdef u128 turns = (mantissa * turn_bits(first) << 64) + mantissa * turn_bits(first + 64)
    turns += mantissa * turn_bits(first + 128) >> 64
    if x < 0:
        turns = -turns
    cdef i128 rest = <i128>(turns << 9) >> 1  # from the nearest step, in units of 2**-127 steps
    cdef double high = shorten(<double>rest)
    cdef Pair steps = Pair(high * 2.0 ** -127, <double>(rest - <i128>high) * 2.0 ** -127)
    return Angle(<int>(turns >> 119) + (rest < 0), product(steps, step))

cdef inline u64 turn_bits(int first) noexcept nogil:
    cdef u64* words = turns_per_radian + (first >> 6)
    return (<u128>words[0] << 64 | words[1]) << (first & 63) >> 64

cdef inline Sum sine(Angle angle, int more_steps) noexcept nogil:
    cdef Pair s = sines[(angle.steps + more_steps) & (TURN - 1)]
    cdef Pair c = sines[(angle.steps + more_steps + TURN // 4) & (TURN - 1)]
    cdef Sum rise = product(rough_pair(angle.rest), c)
    cdef double r = rounded(angle.rest), r2 = r * r
    cdef double cos_less_1 = -0.5 * r2 + r2 * r2 * (1 / 24.0 - r2 * (1 / 720.0))
    cdef double sin_less_r = r * r2 * (-1 / 6.0 + r2 * (1 / 120.0 - r2 * (1 / 5040.0)))
    cdef double small = s.low + lost_in_sum(s.high, rise.large) + rise.small
    return Sum(s.high + rise.large, small + (total(s) * cos_less_1 + total(c) * sin_less_r))

cdef double sin(double x) noexcept nogil:
    return rounded(sine(reduce(x), 0)) if x else x

cdef double cos(double x) noexcept nogil:
    return rounded(sine(reduce(x), TURN // 4))

cdef double tan(double x) noexcept nogil:
    cdef Angle angle = reduce(x)
    cdef Sum s = sine(angle, 0), c = sine(angle, TURN // 4)
    cdef Pair divisor = rough_pair(c)
    cdef double guess = shorten(s.large / c.large)
    cdef double remainder = s.large - guess * divisor.high + (s.small - guess * divisor.low)
    return guess + remainder / rounded(c) if x else x


cdef Pair pair_of(value) except *:
    cdef double high = shorten(fixed_point.to_float(value))
    return Pair(high, fixed_point.to_float(value - fixed_point.from_float(high)))


cdef int fill_tables() except -1:
    global ln2_high, ln2_low, step_high, step_middle, step_low, exp_step, log10_of_e, step
    cdef int k
    exp_step = pair_of(fixed_point.log(2, 1) // OCTAVE)
    ln2_high, ln2_low = fixed_point.parts(fixed_point.log(2, 1), 42)
    log10_of_e = pair_of(fixed_point.ONE ** 2 // (3 * fixed_point.log(2, 1) + fixed_point.log(5, 4)))
    for k, value in enumerate(fixed_point.powers_of_two(OCTAVE)):
        powers_of_two[k][0], powers_of_two[k][1] = fixed_point.parts(value, 52)
    cdef double middle
    for k in range(CELLS):
        middle = from_bits(bits_of(LOWEST_CELL) + (<i64>(2 * k + 1) << 43))
        scale = 128 if middle < 1 else 256
        numerator = round(scale / middle)
        cells[k].inverse = numerator / scale
        cells[k].log_high, cells[k].log_low = fixed_point.parts(fixed_point.log(scale, numerator), 42)

    step = pair_of(2 * fixed_point.PI // TURN)
    step_high, step_middle, step_low = fixed_point.parts(2 * fixed_point.PI // TURN, 32, 58)
    for k, value in enumerate(fixed_point.sines_of_quadrant(TURN // 4)):
        sines[k] = sines[TURN // 2 - k] = pair_of(value)
    for k in range(TURN // 2):
        sines[TURN // 2 + k] = Pair(-sines[k].high, -sines[k].low)
    bits = fixed_point.turns_per_radian(64 * TURN_WORDS - 128)
    for k in range(TURN_WORDS):
        turns_per_radian[k] = bits >> 64 * (TURN_WORDS - 1 - k) & 0xFFFFFFFFFFFFFFFF
    return 0


fill_tables()
