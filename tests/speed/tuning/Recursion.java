/** Static calls with little else between them. */
public class Recursion {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static int takeuchi(int x, int y, int z) {
        return y < x ? takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y)) : z;
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    public static void main(String[] args) throws Throwable {
        Timing.measure(() -> {
            long sum = fibonacci(29) + takeuchi(22, 16, 8);
            for (int i = 1; i <= 50_000; i++) sum += gcd(i, 720_720);
            return sum;
        });
    }
}
