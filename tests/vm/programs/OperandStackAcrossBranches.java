/** Operands wait on the stack through branches, loops and calls that allocate. */
public class OperandStackAcrossBranches {
    static class Pair {
        final Object left, right;

        Pair(Object left, Object right) {
            this.left = left;
            this.right = right;
        }

        Pair(boolean flag) {
            this(flag ? new Pair("t", null) : "f", flag ? fresh(1) : new int[2].length);
        }

        @Override
        public String toString() {
            return "(" + left + " " + right + ")";
        }
    }

    static String fresh(int n) {
        return new StringBuilder("s").append(n).toString();
    }

    static String join(Object a, long b, Object c, double d, int e, Object f) {
        return a + " " + b + " " + c + " " + (long) d + " " + e + " " + f;
    }

    static void run(boolean p, boolean q, int n) {
        System.out.println(join(fresh(n), p ? 1L << 40 : n, q ? null : fresh(2), p == q ? 2.5 : n, n, fresh(3)));
        // Objects that are allocated but not yet constructed cross the branches.
        System.out.println(new Pair(p ? new Pair(q) : fresh(4), new Pair(fresh(5), q ? fresh(6) : new Pair(p))));
        System.out.println(n + (p ? q ? 1 : n : q ? n * 2 : (n = 50)) * n);
        System.out.println(join(fresh(n), n, "loop", n, switch (n & 1) {
            case 0 -> {
                int length = 0;
                for (int i = 0; i < 3; i++) length += fresh(n++).length();
                yield length;
            }
            default -> n--;
        }, n));
        // javac spills the stack around a handler.
        System.out.println(fresh(7) + n + switch (n) {
            default -> {
                try {
                    yield 10 / (p ? 0 : 2);
                } catch (ArithmeticException e) {
                    yield -1;
                }
            }
        });
    }

    public static void main(String[] args) {
        for (int n = 0; n < 4; n++) run(n / 2 == 1, n % 2 == 1, n);
    }
}
