/** Primitive conversions truncate, extend, round to nearest and saturate. */
public class Conversions {
    public static void main(String[] args) {
        for (int i : new int[] {0, -1, 127, 128, 255, 256, 32768, 65535, 65536, 16777217, 1 << 31, ~(1 << 31)}) {
            print((byte) i, (short) i, (char) i, (char) (byte) i, (long) i, bits((float) i), bits((double) i));
        }
        // The last rounds differently when it reaches float by way of double.
        long[] longs = {-1, 1L << 31, (1L << 32) + 5, (1L << 53) + 1, 1L << 63, ~(1L << 63), 0x4000004000000001L};
        for (long l : longs) {
            print((int) l, (long) (int) l, (int) l >>> 1, (byte) l, bits((float) l), bits((double) l));
        }
        double[] doubles = {
            0, -0d, 0.5, -0.999, 1.5, -2.5, 300.7, 2147483647d, 2147483647.5, 2147483648d, -2147483648.9,
            -2147483649d, 0x1p63, -0x1p63, 0x1.fffffffffffffp62, 1e30, -1e30, 1e300, 1e-46, 1e-40,
            Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
        };
        for (double d : doubles) {
            float f = (float) d;
            print((int) d, (long) d, (byte) d, (char) d, (short) d, Math.round(d));
            print(bits(f), (int) f, (long) f, (byte) f, bits((double) f), Math.round(f));
        }
        byte b = 100;
        short s = -1;
        char c = 0;
        print(b += 100, b >>>= 1, b *= 2.5, s >>>= 4, s <<= 15, --c, c += 2, c -= 3.5);
    }

    static long bits(float value) {
        return Float.floatToIntBits(value);
    }

    static long bits(double value) {
        return Double.doubleToLongBits(value);
    }

    static void print(long... values) {
        StringBuilder line = new StringBuilder();
        for (long value : values) line.append(value).append(' ');
        System.out.println(line);
    }
}
