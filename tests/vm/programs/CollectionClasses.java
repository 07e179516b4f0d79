import java.util.*;

/** The collections, through resizing, treeified buckets, sorting and fail-fast iteration. */
public class CollectionClasses {
    public static void main(String[] args) {
        Random random = new Random(7);
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 300; i++) numbers.add(random.nextInt(1000));

        Map<Long, Integer> colliding = new HashMap<>();
        for (int n : numbers) colliding.put((long) n << 32 | n, n); // Every key hashes to 0.
        for (int n : numbers.subList(0, 150)) colliding.remove((long) n << 32 | n);
        System.out.println(colliding.size() + " " + colliding.hashCode());

        TreeSet<Integer> sorted = new TreeSet<>(numbers);
        System.out.println(sorted.headSet(40) + " " + sorted.ceiling(500) + " " + sorted.descendingSet().first());
        PriorityQueue<Integer> heap = new PriorityQueue<>(numbers);
        Deque<Integer> deque = new ArrayDeque<>(2);
        for (int i = 0; i < 12; i++) deque.addFirst(heap.poll());
        System.out.println(deque + " " + new LinkedList<>(deque).get(7) + " " + new HashSet<>(deque));

        BitSet bits = new BitSet();
        for (int n : numbers) bits.flip(n);
        System.out.println(bits.cardinality() + " " + bits.nextSetBit(700) + " " + bits.hashCode());
        System.out.println(EnumSet.complementOf(EnumSet.of(Thread.State.NEW, Thread.State.BLOCKED)));

        Collections.shuffle(numbers, random);
        System.out.println(numbers.hashCode());
        numbers.sort(Collections.reverseOrder());
        System.out.println(numbers.hashCode());
        double[] doubles = {0d, Double.NaN, -0d, 3, Double.NEGATIVE_INFINITY, -2};
        Arrays.sort(doubles);
        System.out.println(Arrays.toString(doubles) + " " + Arrays.mismatch(new byte[40], new byte[37]));
        try {
            for (Integer n : numbers) numbers.remove(n);
        } catch (ConcurrentModificationException e) {
            System.out.println(e + " " + numbers.size());
        }
    }
}
