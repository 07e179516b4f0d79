/** Handler selection, finally on every way out, and try-with-resources. */
public class FinallyBlocks {
    static class Resource implements AutoCloseable {
        final String name;

        Resource(String name) {
            this.name = name;
        }

        @Override
        public void close() {
            throw new IllegalStateException("closing " + name);
        }
    }

    static long returnKeepsItsValue(long value) {
        try {
            return value;
        } finally {
            value = -1;
        }
    }

    static int finallyOverrides() {
        try {
            throw new Error();
        } finally {
            return 2;
        }
    }

    static void unwind(int depth, Throwable thrown) throws Throwable {
        try {
            if (depth == 0) throw thrown;
            unwind(depth - 1, thrown);
        } catch (IllegalArgumentException | ArithmeticException e) {
            if (depth < 2) throw e;
            System.out.println("caught at depth " + depth);
        } finally {
            System.out.println("leaving " + depth);
        }
    }

    /** A handler sees the stores made before the throwing instruction, and not that instruction's own. */
    static void partialProgress(int[] data) {
        int step = 0, value = -1;
        try {
            step = 1;
            value = data[0];
            step++;
            value = 100 / data[1];
            step++;
            value = data[step++];
        } catch (RuntimeException e) {
            System.out.println("step " + step + " value " + value);
        }
    }

    public static void main(String[] args) {
        System.out.println(returnKeepsItsValue(1L << 40) + " " + finallyOverrides());
        for (int i = 0; i < 4; i++) {
            try {
                try {
                    if (i == 0) continue;
                    if (i == 1) throw new Exception("inner");
                    if (i == 3) break;
                } catch (Exception e) {
                    throw new RuntimeException("from the handler", e);
                } finally {
                    System.out.println("finally " + i);
                }
            } catch (RuntimeException e) {
                System.out.println(e + " after " + e.getCause());
            }
        }
        for (Throwable thrown : new Throwable[] {new NumberFormatException(), new Error(), new Throwable()}) {
            try {
                unwind(3, thrown);
            } catch (Error e) {
                System.out.println("error " + (e == thrown));
            } catch (Throwable e) {
                System.out.println("throwable " + (e == thrown));
            }
        }
        for (int[] data : new int[][] {null, {7}, {7, 0}, {7, 5}}) partialProgress(data);
        try (Resource a = new Resource("a"); Resource none = null; Resource b = new Resource("b")) {
            throw new Exception("body");
        } catch (Exception e) {
            System.out.println(e + " " + java.util.Arrays.toString(e.getSuppressed()));
        }
    }
}
