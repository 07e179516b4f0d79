/** Every conditional branch, taken and not. A negated test differs from its opposite on NaN. */
public class Comparisons {
    public static void main(String[] args) {
        int[] ints = {Integer.MIN_VALUE, -1, 0, 1, 5, Integer.MAX_VALUE};
        for (int a : ints) {
            for (int b : ints) print(a < b, a <= b, a == b, a != b, a >= b, a > b);
            print(a < 0, a <= 0, a == 0, a != 0, a >= 0, a > 0);
            print(a < 5, a <= 5, a == 5, a != 5, a >= 5, a > 5, 5 < a, 5 <= a, 5 == a, 5 != a, 5 >= a, 5 > a);
        }
        long[] longs = {Long.MIN_VALUE, -1, 0, 1, 1L << 31, 1L << 32, Long.MAX_VALUE};
        for (long a : longs) {
            for (long b : longs) print(a < b, a <= b, a == b, a != b, a >= b, a > b);
            print(a < 0, a == 0, a > 0, 0 < a, 1 >= a, a == 1L << 32, a > 1L << 31);
        }
        double[] doubles = {Double.NEGATIVE_INFINITY, -1, -0d, 0, Double.MIN_VALUE, 1, Double.NaN};
        for (double a : doubles) {
            for (double b : doubles) {
                print(a < b, a <= b, a == b, a != b, a >= b, a > b);
                print(!(a < b), !(a <= b), !(a == b), !(a != b), !(a >= b), !(a > b));
                float x = (float) a, y = (float) b;
                print(x < y, x <= y, x == y, x != y, x >= y, x > y);
                print(!(x < y), !(x <= y), !(x == y), !(x != y), !(x >= y), !(x > y));
            }
            print(a < 0, 0 < a, !(a >= 1), !(1 >= a), a == a, a != a);
        }
        Object[] references = {null, "a", new String("a"), ints};
        for (Object a : references) {
            for (Object b : references) print(a == b, a != b, a == null, null != b, a != null && b == null);
        }
    }

    static void print(boolean... results) {
        StringBuilder line = new StringBuilder();
        for (boolean result : results) line.append(result ? 'T' : 'f');
        System.out.println(line);
    }
}
