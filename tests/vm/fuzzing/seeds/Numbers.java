import java.util.function.IntToLongFunction;

public class Numbers implements IntToLongFunction {
    static final long BIG = 1L << 40;
    static final double HALF = 0.5;
    static final String TEXT = "née\0";
    long total;
    byte small;

    public long applyAsLong(int n) {
        long sum = total += BIG >>> n;
        for (int i = 0; i < 3; i++) sum = sum * 31 + choose(n + i) ^ (long) mix(n, 1.5f * i, sum);
        return sum + arrays(n) + (small += 100);
    }

    static int choose(int n) {
        switch (n) {
            case 0: return -7;
            case 1: n <<= 4;
            case 2: return n % 5;
        }
        switch (n * 100) {
            case 300: return (char) -n;
            case 70000: return 1;
            default: return (short) (n * 40000);
        }
    }

    static double mix(int n, float f, long l) {
        double d = n > 2 ? f / 3 : HALF - l;
        return d < f || l == 7 ? -d : d * n;
    }

    long arrays(int n) {
        int[][] grid = new int[2][n + 1];
        long[] longs = {1, 2};
        boolean[] flags = new boolean[2];
        char[] letters = TEXT.toCharArray();
        double[] doubles = new double[1];
        flags[n & 1] = true;
        longs[1] += grid[1][n]++ + letters[n & 3];
        return longs[1]++ + (flags[0] ? grid.length : (long) (doubles[0] += n));
    }
}
