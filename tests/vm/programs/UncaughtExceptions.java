/** An uncaught exception ends only its own thread; main's also makes the exit status 1. */
public class UncaughtExceptions {
    static class Failing extends Thread implements Thread.UncaughtExceptionHandler {
        Failing(String name) {
            super(name);
        }

        @Override
        public synchronized void run() {
            throw new IllegalStateException("from " + getName());
        }

        @Override
        public void uncaughtException(Thread thread, Throwable e) {
            System.out.println("handled " + e + " on " + currentThread().getName() + " " + holdsLock(this));
        }
    }

    public static void main(String[] args) throws Exception {
        System.setErr(System.out);
        Failing plain = new Failing("plain"), handled = new Failing("handled");
        handled.setUncaughtExceptionHandler(handled);
        for (Thread thread : new Thread[] {plain, handled}) {
            thread.start();
            thread.join();
        }
        Runtime.getRuntime().addShutdownHook(new Failing("a hook"));
        throw new Exception("from main", new Error("its cause"));
    }
}
