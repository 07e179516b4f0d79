/** Long and mixed argument lists arrive in order through every kind of call. */
public class ManyArguments {
    interface Mixer {
        String mix(byte a, long b, Object c, double d, char e, float f, String g, short h, long i, boolean j);
    }

    static class Plain implements Mixer {
        final long sum;

        Plain(long a, int b, double c, Object d, long e, float f, int[] g) {
            sum = a + b + (long) c + d.toString().length() + e + (long) f + g.length;
        }

        @Override
        public String mix(
                byte a, long b, Object c, double d, char e, float f, String g, short h, long i, boolean j) {
            return sum + " " + a + " " + b + " " + c + " " + (long) d + " " + e + " " + (int) f + " " + g + " " + h
                + " " + i + " " + j;
        }
    }

    static class Shuffling extends Plain {
        Shuffling() {
            super(1L << 40, 2, 3, "four", 5, 6, new int[7]);
        }

        @Override
        public String mix(
                byte a, long b, Object c, double d, char e, float f, String g, short h, long i, boolean j) {
            return super.mix((byte) h, i, g, f, e, (float) d, c.toString(), a, b, !j);
        }
    }

    static long rotate(
            int turns, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l, int m,
            int n, int o, int p, int q) {
        if (turns > 0) return rotate(turns - 1, q, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) * 3 + a;
        long digest = 0;
        for (int value : new int[] {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q}) digest = digest * 31 + value;
        return digest;
    }

    static long subtract(long a, long b) {
        return a - b;
    }

    public static void main(String[] args) {
        for (Plain plain : new Plain[] {new Plain(1, 2, 3, "", 4, 5, new int[0]), new Shuffling()}) {
            Mixer mixer = plain;
            System.out.println(plain.mix((byte) -1, 1L << 62, 3, 4e9, 'e', 6f, "g", (short) -8, -9, true));
            System.out.println(mixer.mix((byte) 1, -2, new String("c"), -4, 'E', -6f, "G", (short) 8, 9, false));
        }
        for (int turns = 0; turns < 20; turns += 3) {
            System.out.println(rotate(turns, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17));
        }
        System.out.println(subtract(subtract(100, subtract(7, 2)), subtract(subtract(1, 20), subtract(300, 4))));
    }
}
