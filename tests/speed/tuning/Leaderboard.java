import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Sorting objects with a chain of comparators, then searching them. */
public class Leaderboard {
    record Entry(String team, int score, long millis) {}

    public static void main(String[] args) throws Throwable {
        Random random = new Random(3);
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < 10_000; i++) {
            entries.add(new Entry("team " + random.nextInt(300), random.nextInt(50), random.nextLong()));
        }
        Comparator<Entry> ranking = Comparator.comparingInt(Entry::score).reversed()
            .thenComparing(Entry::team)
            .thenComparingLong(Entry::millis);
        Timing.measure(() -> {
            List<Entry> ranked = new ArrayList<>(entries);
            ranked.sort(ranking);
            long sum = 0;
            for (int i = 0; i < entries.size(); i += 5) {
                sum = sum * 31 + Collections.binarySearch(ranked, entries.get(i), ranking);
            }
            return sum;
        });
    }
}
