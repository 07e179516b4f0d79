// Not with a collection at every allocation: it makes millions of objects.
import java.util.Random;

/** The heap grows, old objects die, and a list too long for a recursive collector survives. */
public class LargeLiveSet {
    static class Node {
        final Node next;
        final int[] payload;

        Node(Node next, int value, int size) {
            this.next = next;
            payload = new int[size + 1];
            payload[size] = value;
        }
    }

    static long digest(Node node) {
        long digest = 0;
        for (; node != null; node = node.next) digest = digest * 31 + node.payload[node.payload.length - 1];
        return digest;
    }

    public static void main(String[] args) {
        Node chain = null;
        for (int i = 0; i < 1_000_000; i++) chain = new Node(chain, i, 0);
        Node[] table = new Node[50_000];
        Random random = new Random(1);
        for (int i = 0; i < 1_500_000; i++) {
            int slot = random.nextInt(table.length);
            table[slot] = new Node(i % 4 == 0 ? null : table[slot], i, i % 50_000 == 0 ? 1_000_000 : i % 40);
        }
        System.out.println(digest(chain));
        chain = null;
        System.gc();
        long total = 0;
        for (Node node : table) total += digest(node);
        System.out.println(total);

        // More than the heap's limit in all, so dead large arrays must be reclaimed, and zeroed for reuse.
        long dirt = 0;
        for (int i = 0; i < 150; i++) {
            long[] block = new long[2_000_000];
            dirt += block[0] + block[block.length - 1];
            block[0] = block[block.length - 1] = -1;
        }
        System.out.println(dirt);
    }
}
