import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Operations that set other threads to work. */
public class Helpers {
    static final ExecutorService pool = Executors.newSingleThreadExecutor();
    static volatile Object kept;
    static volatile boolean answered;

    static void handOver(int size) {
        pool.execute(() -> kept = new byte[size]);
    }

    static void inParallel(int steps) {
        kept = IntStream.range(0, 40).parallel().map(i -> {
            int sum = 0;
            for (int j = 0; j < steps; j++) sum += i & j;
            return sum & 1;
        }).sum();
    }

    static void spin(int unused) {
        answered = false;
        pool.execute(() -> answered = true);
        while (!answered) {}
    }
}
