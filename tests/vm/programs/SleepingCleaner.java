import java.lang.ref.Cleaner;
import java.util.concurrent.CountDownLatch;

/** A program that waits for a cleaner is not deadlocked while that cleaner sleeps. */
public class SleepingCleaner {
    public static void main(String[] args) throws InterruptedException {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner cleaner = Cleaner.create();
        cleaner.register(new Object(), () -> {
            try {
                Thread.sleep(5);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            cleaned.countDown();
        });
        System.gc();
        cleaned.await();
        System.out.println("cleaned");
    }
}
