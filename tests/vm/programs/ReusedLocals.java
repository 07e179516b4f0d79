/** One slot holds references, then numbers that look like addresses, while the collector runs. */
public class ReusedLocals {
    static Object garbage;

    static void allocate() {
        garbage = new long[4];
    }

    static void scopes(boolean flag) {
        {
            String text = new String("first");
            allocate();
            System.out.println(text);
        }
        {
            long number = 0x7f0000001008L;
            System.gc();
            System.out.println(number);
        }
        if (flag) {
            Object a = new int[] {1}, b = new String("second");
            allocate();
            System.out.println(((int[]) a)[0] + " " + b);
        } else {
            int a = 0x1008;
            double b = 3.5;
            allocate();
            System.out.println(a + " " + (long) b);
        }
        System.gc();
        Object late;
        allocate();
        late = new String("late");
        allocate();
        System.out.println(late);
    }

    static void liveOnlyInHandler(int divisor) {
        String note = new String("before");
        try {
            allocate();
            int quotient = 1 / divisor;
            note = new String("between");
            System.gc();
            quotient /= divisor - 1;
            note = new String("after");
            System.gc();
            throw new IllegalStateException("quotient " + quotient);
        } catch (RuntimeException e) {
            System.out.println(note);
        }
    }

    static void liveOnlyAroundBackEdge() {
        String previous = new String("start");
        for (int i = 0; i < 3; i++) {
            System.out.println(previous);
            previous = "round " + i;
            System.gc();
        }
    }

    static long overwrittenParameters(Object reference, long number) {
        number += ((String) reference).length();
        reference = new int[3];
        System.gc();
        return number + ((int[]) reference).length;
    }

    public static void main(String[] args) {
        scopes(true);
        scopes(false);
        for (int divisor = 0; divisor < 3; divisor++) liveOnlyInHandler(divisor);
        liveOnlyAroundBackEdge();
        System.out.println(overwrittenParameters(new String("four"), 1L << 35));
    }
}
