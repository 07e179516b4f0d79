import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Executors, futures and the common fork-join pool. */
public class ThreadPools {
    public static void main(String[] args) throws Exception {
        var pool = Executors.newScheduledThreadPool(3);
        var tally = new ConcurrentHashMap<Integer, Integer>();
        var barrier = new CyclicBarrier(3);
        List<Future<Integer>> futures = new ArrayList<>();
        for (int task = 0; task < 6; task++) {
            int number = task;
            futures.add(pool.submit(() -> {
                barrier.await();
                for (int i = 0; i < 40; i++) tally.merge(i % 4, 1, Integer::sum);
                return 60 / number;
            }));
        }
        for (Future<Integer> future : futures) {
            try {
                System.out.println(future.get());
            } catch (ExecutionException e) {
                System.out.println(e.getCause());
            }
        }
        System.out.println(tally + " " + pool.schedule(() -> "delayed", 5, TimeUnit.MILLISECONDS).get());
        System.out.println(CompletableFuture.supplyAsync(() -> 6, pool).thenApplyAsync(n -> n * 7, pool).join());
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.HOURS));
        System.out.println(LongStream.range(0, 100_000).parallel().map(n -> n * n).sum());
    }
}
