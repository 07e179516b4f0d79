/** IEEE 754 arithmetic, bit for bit: signed zeros, subnormals, remainders and no fused operations. */
public class FloatingPointArithmetic {
    static final float[] FLOATS = {
        0f, -0f, 1f, -1f, 2f, 0.1f, -5.5f, 16777216f, Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE,
        Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN
    };
    static final double[] DOUBLES = {
        0d, -0d, 1d, -1d, 2d, 0.1, -5.5, 0x1p53, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    public static void main(String[] args) {
        for (float a : FLOATS) {
            for (float b : FLOATS) printFloats(a + b, a - b, a * b, a / b, a % b, a * b - 0.01f);
            printFloats(-a, 0f - a, a + 0f, a * 0f, a * 1f, a / 3f, 2f / a, a % 2f, a - a, Math.abs(a));
        }
        for (double a : DOUBLES) {
            for (double b : DOUBLES) printDoubles(a + b, a - b, a * b, a / b, a % b, a * b - 0.01);
            printDoubles(-a, 0d - a, a + 0d, a * 0d, a * 1d, a / 3d, 2d / a, a % 2d, a - a, Math.abs(a));
            printDoubles(Math.min(a, 0d), Math.max(a, -0d), Math.floor(a), Math.ceil(a), Math.sqrt(a));
        }
        System.out.println(Float.floatToRawIntBits(Float.intBitsToFloat(0x7fc12345)));
        System.out.println(Double.doubleToRawLongBits(Double.longBitsToDouble(0xfff8000000012345L)));
    }

    static void printFloats(float... values) {
        StringBuilder line = new StringBuilder(120);
        for (float value : values) line.append(Float.floatToIntBits(value)).append(' ');
        System.out.println(line);
    }

    static void printDoubles(double... values) {
        StringBuilder line = new StringBuilder(220);
        for (double value : values) line.append(Double.doubleToLongBits(value)).append(' ');
        System.out.println(line);
    }
}
