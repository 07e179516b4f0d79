/** Monitors exclude, nest and are released on every way out, however threads are switched. */
public class Monitors {
    static int staticCount;
    int count;

    static int slowly(int value) {
        for (int i = 0; i < 200; i++) value ^= i;
        return value;
    }

    synchronized void increment(int i) {
        int seen = count;
        slowly(i);
        if (i % 100 == 0) Thread.yield();
        count = seen + 1;
    }

    static synchronized void incrementStatic(int i) {
        int seen = staticCount;
        if (i % 100 == 50) Thread.yield();
        staticCount = seen + 1;
    }

    synchronized void nestThenThrow(int depth) {
        synchronized (this) {
            if (depth == 0) throw new IllegalStateException("held " + Thread.holdsLock(this));
            nestThenThrow(depth - 1);
        }
    }

    static void awaitState(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    public static void main(String[] args) throws InterruptedException {
        Monitors shared = new Monitors();
        try {
            shared.nestThenThrow(300);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage() + ", then " + Thread.holdsLock(shared));
        }
        Thread[] threads = new Thread[4];
        synchronized (shared) {
            for (int t = 0; t < threads.length; t++) {
                threads[t] = new Thread() {
                    @Override
                    public void run() {
                        for (int i = 0; i < 2000; i++) {
                            shared.increment(i);
                            incrementStatic(i);
                            synchronized (Monitors.class) {
                                staticCount += 2;
                            }
                        }
                    }
                };
                threads[t].start();
                awaitState(threads[t], Thread.State.BLOCKED);
            }
            System.gc();
            System.out.println("all blocked at " + shared.count);
        }
        for (Thread thread : threads) thread.join();
        System.out.println(shared.count + " " + staticCount);
    }
}
