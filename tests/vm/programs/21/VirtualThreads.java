// Not with a collection at every allocation: it keeps thousands of threads.
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** What a program can see of virtual threads, whatever carries them. */
public class VirtualThreads {
    static final ThreadLocal<String> OWN = ThreadLocal.withInitial(() -> "initial");

    public static void main(String[] args) throws Exception {
        OWN.set("main's");
        SynchronousQueue<String> queue = new SynchronousQueue<>();
        Thread thread = Thread.ofVirtual().name("virtual").start(() -> {
            Thread self = Thread.currentThread();
            try {
                queue.put(self.isVirtual() + " " + self.isDaemon() + " " + self.getThreadGroup().getName());
                queue.put(OWN.get() + " " + StackWalker.getInstance().walk(s -> s.findFirst()).get().getMethodName());
                Thread.sleep(Duration.ofDays(1));
            } catch (InterruptedException e) {
                System.out.println("interrupted " + self.isInterrupted());
            }
        });
        System.out.println(queue.take() + " " + queue.take());
        while (thread.getState() != Thread.State.TIMED_WAITING) Thread.yield();
        System.out.println(Thread.getAllStackTraces().containsKey(thread) + " " + (thread.getStackTrace().length > 0));
        thread.interrupt();
        System.out.println(thread.join(Duration.ofDays(1)) + " " + thread.getState());

        int tasks = 10_000;
        AtomicInteger sum = new AtomicInteger();
        CountDownLatch started = new CountDownLatch(tasks);
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < tasks; i++) {
                int value = i;
                executor.submit(() -> {
                    started.countDown();
                    started.await();
                    Thread.sleep(Duration.ofNanos(value));
                    return sum.addAndGet(value);
                });
            }
        }
        System.out.println(sum);
    }
}
