/** The VM outlives main for as long as a user thread runs, and no longer, whatever daemons are doing. */
public class DaemonThreads {
    static volatile long spins;

    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        for (boolean spinning : new boolean[] {true, false}) {
            Thread daemon = new Thread() {
                @Override
                public void run() {
                    try {
                        while (spinning) spins++;
                        Thread.sleep(Long.MAX_VALUE);
                    } catch (InterruptedException e) {
                        System.out.println("never interrupted");
                    } finally {
                        System.out.println("never unwound");
                    }
                }
            };
            daemon.setDaemon(true);
            daemon.start();
        }
        new Thread() {
            @Override
            public void run() {
                try {
                    main.join();
                    Thread.sleep(10);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                System.out.println("main is " + main.getState());
            }
        }.start();
        System.out.println("main returns");
    }
}
