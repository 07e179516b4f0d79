/** Every long instruction at its edges, with operands in variables and as constants on either side. */
public class LongArithmetic {
    static final long[] EDGES = {
        0, 1, -1, 7, -7, 63, 64, 65, 1L << 31, 1L << 32, -(1L << 32), 0x123456789abcdefL,
        Long.MAX_VALUE, Long.MIN_VALUE
    };

    public static void main(String[] args) {
        for (long a : EDGES) {
            for (long b : EDGES) {
                int distance = (int) b;
                print(a, b, a + b, a - b, a * b, a & b, a | b, a ^ b);
                print(a << distance, a >> distance, a >>> distance, Math.multiplyHigh(a, b));
                if (b != 0) print(a / b, a % b, Long.divideUnsigned(a, b));
            }
            print(-a, ~a, a + 1, a - Long.MIN_VALUE, a + 0x80000000L, a - 0x80000000L, a * 0x100000001L);
            print(a & 0xffffffffL, a & -1L, a | 0x80000000L, a ^ -0x80000000L, 5 - a, 1L << a, -64L >>> a);
            print(a / -1, a % -1, a / 2, a % 2, a / 16, a % 16, a / Long.MIN_VALUE, a % (1L << 32));
            print(a << 32, a << 64, a << -1, a >> 32, a >> 64, a >> -1, a >>> 32, a >>> 64, a >>> -1);
            if (a != 0) print(Long.MIN_VALUE / a, Long.MIN_VALUE % a);
        }
    }

    static void print(long... values) {
        StringBuilder line = new StringBuilder(200);
        for (long value : values) line.append(value).append(' ');
        System.out.println(line);
    }
}
