import java.util.Random;

/** Loops over primitive arrays: edit distance by dynamic programming, and a bit-packed k-mer count. */
public class SequenceAlignment {
    static int editDistance(char[] a, char[] b) {
        int[] previous = new int[b.length + 1], current = new int[b.length + 1];
        for (int j = 0; j <= b.length; j++) previous[j] = j;
        for (int i = 1; i <= a.length; i++) {
            current[0] = i;
            for (int j = 1; j <= b.length; j++) {
                int substitution = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                current[j] = Math.min(substitution, Math.min(previous[j], current[j - 1]) + 1);
            }
            int[] spare = previous;
            previous = current;
            current = spare;
        }
        return previous[b.length];
    }

    static int commonestKmer(char[] bases) {
        short[] counts = new short[1 << 16];
        int window = 0, best = 0;
        for (char base : bases) {
            window = (window << 2 | base >> 1 & 3) & 0xffff;
            if (++counts[window] > counts[best]) best = window;
        }
        return best;
    }

    static char[] sequence(Random random, int length) {
        char[] bases = new char[length];
        for (int i = 0; i < length; i++) bases[i] = "ACGT".charAt(random.nextInt(4));
        return bases;
    }

    public static void main(String[] args) throws Throwable {
        Random random = new Random(7);
        char[] a = sequence(random, 900), b = sequence(random, 900), genome = sequence(random, 300_000);
        Timing.measure(() -> editDistance(a, b) * 65536L + commonestKmer(genome));
    }
}
