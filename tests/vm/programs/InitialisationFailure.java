/** A class whose initialiser threw stays unusable, even from sites that ran while it was initialising. */
public class InitialisationFailure {
    static int fail(RuntimeException e) {
        throw e;
    }

    static class Throwing { static int value = fail(new IllegalStateException("broken")); }
    static class Erring { static { if (true) throw new AssertionError("unwrapped"); } static void call() {} }
    static class BadParent { static int value = fail(new ArithmeticException("parent")); }
    static class Orphan extends BadParent { static { System.out.println("never printed"); } }
    static class Dependent { static int value = Throwing.value; }

    static class HalfDone {
        static int value = 7;

        static {
            for (int which = 4; which < 8; which++) attempt(which);
            fail(new UnsupportedOperationException("late"));
        }

        static int call() {
            return 8;
        }
    }

    static void attempt(int which) {
        try {
            switch (which) {
                case 0 -> System.out.println(Throwing.value);
                case 1 -> Erring.call();
                case 2 -> new Orphan();
                case 3 -> System.out.println(Dependent.value);
                case 4 -> System.out.println(HalfDone.value);
                case 5 -> HalfDone.value = 9;
                case 6 -> System.out.println(HalfDone.call());
                default -> new HalfDone();
            }
            System.out.println(which + " succeeded");
        } catch (ExceptionInInitializerError e) {
            System.out.println(which + " " + e + " caused by " + e.getCause());
        } catch (Error e) {
            System.out.println(which + " " + e);
        }
    }

    public static void main(String[] args) throws ClassNotFoundException {
        for (int i = 0; i < 16; i++) attempt(i % 8);
        try {
            Class.forName("InitialisationFailure$Throwing");
        } catch (NoClassDefFoundError e) {
            System.out.println(e + " caused by " + e.getCause());
        }
    }
}
