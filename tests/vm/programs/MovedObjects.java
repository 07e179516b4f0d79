import java.util.IdentityHashMap;
import java.util.Map;

/** Identity hashes, held monitors, cycles and references in deep stacks survive a move. */
public class MovedObjects {
    static class Node {
        Node next;
        long value;
    }

    static long descend(int depth, Node parent) {
        Node mine = new Node();
        mine.value = depth;
        mine.next = parent;
        if (depth == 0) {
            System.gc();
            return 0;
        }
        return descend(depth - 1, mine) + mine.value + (mine.next == parent ? 1 : 0);
    }

    public static void main(String[] args) {
        Object[] keys = new Object[200];
        Map<Object, Integer> positions = new IdentityHashMap<>();
        for (int i = 0; i < keys.length; i++) {
            keys[i] = i % 2 == 0 ? new Object() : new byte[i];
            positions.put(keys[i], i);
        }
        Object lock = new Object();
        int hashWhileLocked;
        synchronized (lock) {
            System.gc();
            hashWhileLocked = lock.hashCode();
            synchronized (keys[0]) {
                System.gc();
                System.out.println(Thread.holdsLock(lock) + " " + positions.get(keys[0]));
            }
        }
        System.gc();
        int found = 0;
        for (int i = 0; i < keys.length; i++) found += positions.get(keys[i]) == i ? 1 : 0;
        System.out.println(found + " " + (lock.hashCode() == hashWhileLocked) + " " + Thread.holdsLock(lock));
        System.out.println(System.identityHashCode(null) + " " + (hashWhileLocked > 0));

        Node ring = new Node(), last = ring;
        for (int i = 1; i < 500; i++) {
            last = last.next = new Node();
            last.value = i;
        }
        last.next = ring;
        System.out.println(descend(1000, ring));
        long sum = 0;
        for (Node node = ring.next; node != ring; node = node.next) sum += node.value;
        System.out.println(sum);
    }
}
