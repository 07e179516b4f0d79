/** Overflow is an ordinary, repeatable error that runs finally blocks and releases monitors. */
public class StackOverflow {
    static int entered, left;

    static int plain(int n) {
        return plain(n + 1) + 1;
    }

    static long wide(long a, long b, long c, long d, long e, long f, long g, long h) {
        return a + (b + (c + (d + (e + (f + (g + wide(h, a, b, c, d, e, f, g)))))));
    }

    static void counted() {
        entered++;
        try {
            counted();
        } finally {
            left++;
        }
    }

    synchronized void locked() {
        locked();
    }

    static int bounded(int n) {
        return n == 0 ? 0 : bounded(n - 1) + 1;
    }

    static void overflow(int which, StackOverflow lock) {
        try {
            switch (which) {
                case 0 -> plain(0);
                case 1 -> wide(1, 2, 3, 4, 5, 6, 7, 8);
                case 2 -> counted();
                default -> lock.locked();
            }
        } catch (StackOverflowError e) {
            StackTraceElement[] trace = e.getStackTrace();
            System.out.println(e + " " + trace.length + " " + trace[1] + " " + Thread.holdsLock(lock));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        StackOverflow lock = new StackOverflow();
        for (int which = 0; which < 4; which++) overflow(which, lock);
        System.out.println((entered == left) + " " + (entered > 3000) + " " + bounded(3000));
        Thread other = new Thread() {
            @Override
            public void run() {
                overflow(3, lock);
            }
        };
        other.start();
        other.join();
    }
}
