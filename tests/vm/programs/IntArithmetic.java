/** Every int instruction at its edges, with operands in variables and as constants on either side. */
public class IntArithmetic {
    static final int[] EDGES = {
        0, 1, -1, 2, 7, -7, 31, 32, 33, 255, -32769, 0x12345678, Integer.MAX_VALUE, Integer.MIN_VALUE
    };

    public static void main(String[] args) {
        for (int a : EDGES) {
            for (int b : EDGES) {
                print(a, b, a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b);
                if (b != 0) print(a / b, a % b);
            }
            print(-a, ~a, a + 1, a - 1, a - Integer.MIN_VALUE, a * -1, a * 0, a * 65537, a & -256, a | 128);
            print(a / 1, a / -1, a % -1, a / 2, a % 2, a / 8, a % 8, a / -8, a % -8, a / 10, a % 10);
            print(a / Integer.MIN_VALUE, a % Integer.MIN_VALUE, a / Integer.MAX_VALUE);
            print(a << 0, a << 32, a << 33, a << -1, a >> 32, a >> -1, a >>> 0, a >>> 32, a >>> -1);
            print(5 - a, 1 << a, -64 >> a, -64 >>> a, a - a, a * a, a ^ a);
            if (a != 0) print(100 / a, 100 % a, Integer.MIN_VALUE / a, Integer.MIN_VALUE % a);
            int n = a;
            print(++n, n += 127, n += -128, n += 128, n += 32767, n += -32768, n += 32768, n--, n);
        }
        print(-1, 0, 1, 2, 3, 4, 5, 6, -2, 127, -128, 128, -129, 32767, -32768, 32768, -32769);
    }

    static void print(int... values) {
        StringBuilder line = new StringBuilder(160);
        for (int value : values) line.append(value).append(' ');
        System.out.println(line);
    }
}
