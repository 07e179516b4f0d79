/** One thread runs an initialiser while the others wait for its result, or for its failure. */
public class InitialisationRace {
    static final String[] SEEN = new String[3];
    static final Thread[] RIVALS = new Thread[SEEN.length];
    static volatile boolean fails;

    static void letRivalsIn() {
        for (int i = 0; i < RIVALS.length; i++) {
            int seat = i;
            RIVALS[i] = new Thread() {
                @Override
                public void run() {
                    SEEN[seat] = read();
                }
            };
            RIVALS[i].start();
        }
        try {
            Thread.sleep(30);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
        System.gc();
    }

    static class Slow {
        static String value = "half done";

        static {
            System.out.println("the initialising thread sees " + read());
            letRivalsIn();
            value = "done";
        }
    }

    static class Failing {
        static String value = "half done";

        static {
            letRivalsIn();
            if (fails) throw new IllegalStateException();
        }
    }

    static String read() {
        try {
            return fails ? Failing.value : Slow.value;
        } catch (LinkageError e) {
            return e.toString();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (boolean failing : new boolean[] {false, true}) {
            fails = failing;
            System.out.println(read());
            for (int i = 0; i < RIVALS.length; i++) {
                RIVALS[i].join();
                System.out.println(SEEN[i]);
            }
        }
    }
}
