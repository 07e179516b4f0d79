import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Permits, deadlines, and the locks that java.util.concurrent builds on them. */
public class Parking {
    static volatile boolean released;

    public static void main(String[] args) throws InterruptedException {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkNanos(1_000_000);
        LockSupport.parkUntil(1);
        LockSupport.parkUntil(System.currentTimeMillis() + 2);
        System.out.println("every park returned");

        ReentrantLock lock = new ReentrantLock(true);
        Condition done = lock.newCondition();
        Thread parked = new Thread() {
            @Override
            public void run() {
                while (!released) LockSupport.parkNanos("the blocker", Long.MAX_VALUE);
                lock.lock();
                System.out.println("signalling " + lock.getWaitQueueLength(done));
                done.signal();
                lock.unlock();
            }
        };
        LockSupport.unpark(parked); // Not started yet.
        parked.start();
        Object blocker;
        while ((blocker = LockSupport.getBlocker(parked)) == null) Thread.yield();
        System.out.println(blocker);

        lock.lock();
        lock.lock();
        released = true;
        LockSupport.unpark(parked);
        while (!lock.hasQueuedThread(parked)) Thread.yield();
        done.awaitUninterruptibly();
        System.out.println(lock.getHoldCount() + " " + done.await(2, TimeUnit.MILLISECONDS));
        parked.join();
        LockSupport.unpark(parked); // Already ended.
        System.out.println(new Semaphore(0).tryAcquire(2, TimeUnit.MILLISECONDS));
    }
}
