import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** A collection clears and enqueues references to dead objects, and updates those to live ones. */
public class WeakReferences {
    static Object strong = new int[] {1}, dying = new int[] {2};

    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> weakQueue = new ReferenceQueue<>(), phantomQueue = new ReferenceQueue<>();
        Reference<Object> live = new WeakReference<>(strong, weakQueue);
        Reference<Object> weak = new WeakReference<>(dying, weakQueue), twin = new WeakReference<>(dying);
        Reference<Object> phantom = new PhantomReference<>(dying, phantomQueue);
        Reference<Object> soft = new SoftReference<>(new String("soft"));
        Reference<Object> softlyHeld = new WeakReference<>(soft.get());
        Map<Object, String> map = new WeakHashMap<>();
        map.put(strong, "kept");
        map.put(dying, "dropped");

        System.gc();
        System.out.println((weak.get() == dying) + " " + phantom.get() + " " + phantom.refersTo(dying) + " "
            + weakQueue.poll() + " " + map.size());
        dying = null;
        System.gc();
        System.out.println(weak.get() + " " + twin.refersTo(null) + " " + (live.get() == strong));
        System.out.println((weakQueue.remove() == weak) + " " + (phantomQueue.remove() == phantom) + " "
            + phantom.refersTo(null) + " " + weakQueue.poll());
        System.out.println(softlyHeld.get() + " " + soft.get());
        while (map.size() > 1) Thread.yield();
        System.out.println(map.values());

        System.out.println(live.enqueue() + " " + live.get() + " " + live.enqueue() + " " + (weakQueue.poll() == live));
        soft.clear();
        System.gc();
        System.out.println(softlyHeld.get());
    }
}
