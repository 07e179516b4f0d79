/** wait gives up every level of a monitor and takes them all back; misuse throws. */
public class WaitAndNotify {
    static final Object LOCK = new Object();
    static int turn;

    static class Player extends Thread {
        final int seat;

        Player(int seat) {
            this.seat = seat;
        }

        @Override
        public void run() {
            for (int round = 0; round < 3; round++) {
                synchronized (LOCK) {
                    synchronized (LOCK) {
                        try {
                            while (turn % 3 != seat) LOCK.wait();
                        } catch (InterruptedException e) {
                            throw new AssertionError(e);
                        }
                    }
                    System.out.println("seat " + seat + " turn " + turn++ + " " + Thread.holdsLock(LOCK));
                    System.gc();
                    LOCK.notifyAll();
                }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        turn = -1;
        Player[] players = {new Player(2), new Player(0), new Player(1)};
        for (Player player : players) {
            player.start();
            while (player.getState() != Thread.State.WAITING) Thread.yield();
        }
        synchronized (LOCK) {
            turn = 0;
            for (Player player : players) LOCK.notify();
        }
        for (Player player : players) player.join();

        synchronized (LOCK) {
            LOCK.notify(); // Nobody waits, so it is forgotten.
            LOCK.wait(5);
            LOCK.wait(0, 1);
            System.out.println("timed out holding " + Thread.holdsLock(LOCK));
        }
        for (int which = 0; which < 4; which++) {
            try {
                switch (which) {
                    case 0 -> LOCK.wait();
                    case 1 -> LOCK.notify();
                    case 2 -> LOCK.notifyAll();
                    default -> LOCK.wait(-1);
                }
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
    }
}
