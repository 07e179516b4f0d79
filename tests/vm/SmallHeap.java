import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Each method returns only if the VM copes. Together they allocate the test's heap many times over. */
public class SmallHeap {
    static final Set<Integer> hashes = new HashSet<>();
    static volatile int finalized;

    static int weakKeys() {
        Map<Object, byte[]> map = new WeakHashMap<>();
        for (int i = 0; i < 100_000; i++) map.put(new Object(), new byte[1000]);
        return map.size();
    }

    static int finalizers() {
        for (int i = 0; i < 100_000; i++) {
            new Object() {
                final byte[] weight = new byte[1000];

                @Override
                @SuppressWarnings({"deprecation", "removal"})
                protected void finalize() {
                    finalized++;
                }
            };
        }
        return finalized;
    }

    static int exhaustion() {
        List<long[]> kept = new ArrayList<>();
        int errors = 0;
        while (errors < 10) {
            try {
                kept.add(new long[10_000]);
            } catch (OutOfMemoryError e) {
                errors++;
            }
        }
        return kept.size();
    }

    static int newHashes() {
        for (int i = 0; i < 1000; i++) hashes.add(new Object().hashCode());
        return hashes.size();
    }
}
