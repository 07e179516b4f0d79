import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;

/** A finalizer runs once and may resurrect: after weak references clear, before phantom ones do. */
public class Finalizers {
    static final Semaphore DONE = new Semaphore(0);
    static volatile Phoenix held;

    static class Phoenix {
        final String payload = new String("payload");

        @Override
        protected void finalize() {
            System.out.println("finalizing " + payload + " on " + Thread.currentThread().getName());
            held = this;
            DONE.release();
            throw new IllegalStateException("ignored");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        held = new Phoenix() {};
        Reference<Object> weak = new WeakReference<>(held), phantom = new PhantomReference<>(held, queue);
        held = null;
        System.gc();
        DONE.acquire();
        System.out.println(weak.get() + " " + phantom.refersTo(held) + " " + queue.poll() + " " + held.payload);

        held = null;
        Reference<?> enqueued;
        do System.gc(); while ((enqueued = queue.remove(10)) == null);
        System.out.println((enqueued == phantom) + " " + held);

        Cleaner.create().register(new Object(), new Runnable() {
            @Override
            public void run() {
                System.out.println("cleaned");
                DONE.release();
            }
        });
        System.gc();
        DONE.acquire();
    }
}
