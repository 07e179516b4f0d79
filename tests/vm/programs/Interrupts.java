import java.util.concurrent.locks.LockSupport;

/** An interrupt ends sleep, wait, join and park, whether it comes before or during them. */
public class Interrupts {
    static class Sleeper extends Thread {
        final Thread main = Thread.currentThread();
        final int how;
        final boolean early;

        Sleeper(int how, boolean early) {
            this.how = how;
            this.early = early;
        }

        @Override
        public void run() {
            Object lock = new Object();
            if (early) interrupt();
            synchronized (lock) {
                try {
                    switch (how) {
                        case 0 -> Thread.sleep(Long.MAX_VALUE);
                        case 1 -> lock.wait();
                        case 2 -> lock.wait(Long.MAX_VALUE);
                        case 3 -> main.join();
                        default -> {
                            do LockSupport.park(); while (!isInterrupted());
                        }
                    }
                    System.out.println("returned " + Thread.interrupted() + " " + Thread.interrupted());
                } catch (InterruptedException e) {
                    System.out.println(e + " " + isInterrupted() + " " + Thread.holdsLock(lock));
                }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int how = 0; how < 5; how++) {
            Thread early = new Sleeper(how, true), late = new Sleeper(how, false);
            early.start();
            early.join();
            late.start();
            Thread.State expected = how == 0 || how == 2 ? Thread.State.TIMED_WAITING : Thread.State.WAITING;
            while (late.getState() != expected) Thread.yield();
            late.interrupt();
            late.join();
        }
        try {
            Thread.sleep(-1);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
