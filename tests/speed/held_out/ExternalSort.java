import java.util.Arrays;
import java.util.PriorityQueue;
import java.util.Random;

/** Sorting: runs of primitives sorted by the library, then merged through a heap. */
public class ExternalSort {
    static final class Run implements Comparable<Run> {
        final int[] values;
        int position;

        Run(int[] values) {
            this.values = values;
        }

        int head() {
            return values[position];
        }

        @Override
        public int compareTo(Run other) {
            return Integer.compare(head(), other.head());
        }
    }

    public static void main(String[] args) throws Throwable {
        int[] data = new Random(6).ints(64_000).toArray();
        Timing.measure(() -> {
            PriorityQueue<Run> runs = new PriorityQueue<>();
            for (int from = 0; from < data.length; from += 8000) {
                int[] values = Arrays.copyOfRange(data, from, from + 8000);
                Arrays.sort(values);
                runs.add(new Run(values));
            }
            long digest = 0;
            while (!runs.isEmpty()) {
                Run run = runs.remove();
                digest = digest * 31 + run.head();
                if (++run.position < run.values.length) runs.add(run);
            }
            return digest;
        });
    }
}
