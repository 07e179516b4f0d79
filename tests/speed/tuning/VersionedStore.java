/** Garbage beside a large live set: path copying in a persistent trie, with recent versions kept. */
public class VersionedStore {
    static final int BITS = 4, WIDTH = 1 << BITS, TOP_SHIFT = 4 * BITS, KEYS = WIDTH << TOP_SHIFT;

    record Value(long amount, byte[] payload) {}

    static Object build(int shift, int key) {
        if (shift < 0) return new Value(key, new byte[16]);
        Object[] node = new Object[WIDTH];
        for (int i = 0; i < WIDTH; i++) node[i] = build(shift - BITS, key | i << shift);
        return node;
    }

    static Value get(Object node, int key) {
        for (int shift = TOP_SHIFT; shift >= 0; shift -= BITS) node = ((Object[]) node)[key >> shift & WIDTH - 1];
        return (Value) node;
    }

    static Object put(Object node, int shift, int key, Value value) {
        if (shift < 0) return value;
        Object[] copy = ((Object[]) node).clone();
        int index = key >> shift & WIDTH - 1;
        copy[index] = put(copy[index], shift - BITS, key, value);
        return copy;
    }

    static Object current = build(TOP_SHIFT, 0);
    static int key;

    public static void main(String[] args) throws Throwable {
        Object[] history = new Object[10_000];
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 80_000; i++) {
                key = (key * 1_664_525 + 1_013_904_223) & KEYS - 1;
                Value old = get(current, key);
                history[i % history.length] = current;
                current = put(current, TOP_SHIFT, key, new Value(old.amount() + i, new byte[16 + i % 64]));
                sum += old.amount() + old.payload().length;
            }
            return sum + get(history[0], key).amount();
        });
    }
}
