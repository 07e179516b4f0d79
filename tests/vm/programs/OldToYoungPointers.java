import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Each way of storing a reference keeps a young object alive from an old one. */
public class OldToYoungPointers {
    static class Cell implements Cloneable {
        final int value;
        Cell next;

        Cell(int value) {
            this.value = value;
        }

        Cell copy() throws CloneNotSupportedException {
            return (Cell) clone();
        }
    }

    static Cell root;
    static byte[] garbage;

    /** Fills any likely nursery, in few allocations. */
    static void churn() {
        for (int i = 0; i < 300; i++) garbage = new byte[120_000];
    }

    public static void main(String[] args) throws Exception {
        Cell holder = new Cell(0);
        Cell[] small = new Cell[4], large = new Cell[300_000], copied = new Cell[2000], checked = new Cell[2];
        AtomicReference<Cell> atomic = new AtomicReference<>();
        AtomicReferenceArray<Cell> atomics = new AtomicReferenceArray<>(3);
        System.gc();
        for (int round = 100; round <= 300; round += 100) {
            root = new Cell(round);
            holder.next = new Cell(round + 1);
            holder.next.next = new Cell(round + 2);
            small[3] = new Cell(round + 3);
            large[0] = new Cell(round + 4);
            large[large.length - 1] = new Cell(round + 5);
            Cell[] young = new Cell[1000];
            young[0] = new Cell(round + 6);
            young[999] = new Cell(round + 7);
            System.arraycopy(young, 0, copied, 500, 1000);
            young = null;
            try {
                System.arraycopy(new Object[] {new Cell(round + 8), "not a cell"}, 0, checked, 0, 2);
            } catch (ArrayStoreException e) {
                System.out.println("copied in part");
            }
            atomic.compareAndSet(atomic.get(), new Cell(round + 9));
            atomics.set(0, new Cell(round + 10));
            atomics.lazySet(1, new Cell(round + 11));
            atomics.getAndSet(2, new Cell(round + 12));
            large[7] = new Cell(round + 13);
            Cell[] cloned = large.clone();
            large[7] = null;
            Cell twin = holder.copy();
            churn();
            System.out.println(Arrays.toString(new int[] {
                root.value, holder.next.value, twin.next.next.value, small[3].value, large[0].value,
                large[large.length - 1].value, copied[500].value, copied[1499].value, checked[0].value,
                atomic.get().value, atomics.get(0).value, atomics.get(1).value, atomics.get(2).value, cloned[7].value
            }));
        }
    }
}
