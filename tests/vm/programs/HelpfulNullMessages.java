import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.function.Function;

/** The messages of JEP 358, with the names of local variables and without them. */
public class HelpfulNullMessages {
    public static class Cases implements Runnable {
        static Cases nothing;
        static int index;
        Cases next;
        long wide;
        int[] numbers;
        Object[][][][][][][] deep;

        static Cases none(String text, StringBuilder builder, Object[] objects, List<?> list, double number) {
            return null;
        }

        int zero() {
            return 0;
        }

        private void take(long a, int b, double c) {}

        void fields(int which) {
            Cases local = null, loop = new Cases();
            loop.next = loop;
            switch (which) {
                case 0 -> local.wide = 1L << which;
                case 1 -> index = (int) next.wide;
                case 2 -> nothing.next = this;
                case 3 -> loop.next.next.next.next.next.next.numbers[0]++;
                case 4 -> new Cases().next.wide += 2;
                case 5 -> none(null, null, null, null, 0).take(1, 2, 3);
                case 6 -> ((Runnable) (Object) local).run();
                case 7 -> (which > 0 ? local : next).zero();
                case 8 -> (local = next).zero();
                case 9 -> throw null;
                case 10 -> { synchronized (next) { index = 0; } }
                case 11 -> numbers.clone();
                case 12 -> index = (Integer) (Object) local;
                case 13 -> throw new NullPointerException();
                case 14 -> ((String) null).equals(this);
                case 15 -> ((StringBuilder) null).append("text");
                case 16 -> { Function<Cases, Integer> hidden = Cases::zero; hidden.apply(null); }
                case 17 -> System.arraycopy(null, 0, null, 0, 0);
                case 18 -> "text".concat(null);
                default -> ("text" + which + wide == null ? this : null).next.hashCode();
            }
        }

        void arrays(int which) {
            Object[][] table = new Object[400][];
            int[] indices = {0};
            int at = 1;
            deep = new Object[1][1][1][1][1][1][];
            switch (which) {
                case 0 -> index = ((byte[]) null)[0];
                case 100 -> ((boolean[]) null)[0] = true;
                case 200 -> ((char[]) null)[0]++;
                case 300 -> ((short[]) null)[0] = 1;
                case 400 -> ((long[]) null)[at] = wide * 2;
                case 500 -> wide = (long) ((float[]) null)[0];
                case 600 -> ((double[]) null)[0] = -at / 2.0;
                case 700 -> index = table[at].length;
                case 800 -> table[300][0] = null;
                case 900 -> table[100][0].hashCode();
                case 1000 -> table[indices[index]][0] = null;
                case 1100 -> table[zero()][0] = null;
                case 1200 -> table[at + 1][0] = null;
                case 1300 -> table[at++][0] = null;
                default -> deep[0][0][0][0][0][0][0] = null;
            }
        }

        static void parameters(int which, long wide, Object first, Object[] second, int at) {
            if (which == 0) first.hashCode();
            at++;
            if (which == 1) second[at].hashCode();
            if (which == 2) first = null;
            if (which == 2) first.hashCode();
            for (int i = 0; i < 2; i++) {
                if (which == 3 && i == 1) second.hashCode();
                second = null;
            }
            try {
                if (which == 4) throw new IllegalStateException();
            } catch (IllegalStateException e) {
                second.hashCode();
            }
            first.hashCode();
        }

        static void report(Runnable action) {
            try {
                action.run();
                System.out.println("nothing was thrown");
            } catch (NullPointerException e) {
                System.out.println(e.getMessage());
            }
        }

        public void run() {
            for (int i = 0; i < 20; i++) {
                int which = i;
                report(() -> fields(which));
                if (i < 15) report(() -> arrays(which * 100));
                if (i < 6) report(() -> parameters(which, 0, null, new Object[2], 0));
            }
        }
    }

    /** Hides the names by misspelling the attribute that holds them. */
    static class Anonymiser extends ClassLoader {
        Class<?> define(byte[] original) {
            String text = new String(original, ISO_8859_1).replace("LocalVariableT", "LocalVariable_");
            return defineClass(null, text.getBytes(ISO_8859_1), 0, original.length);
        }
    }

    public static void main(String[] args) throws Exception {
        new Cases().run();
        try (var in = Cases.class.getResourceAsStream("HelpfulNullMessages$Cases.class")) {
            ((Runnable) new Anonymiser().define(in.readAllBytes()).getConstructor().newInstance()).run();
        }
    }
}
