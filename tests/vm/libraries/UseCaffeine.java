import com.github.benmanes.caffeine.cache.*;
import java.time.Duration;
import java.util.stream.IntStream;

public class UseCaffeine {
    public static void main(String[] args) throws Exception {
        LoadingCache<Integer, Integer> cache = Caffeine.newBuilder()
            .maximumSize(100)
            .expireAfterWrite(Duration.ofMinutes(1))
            .scheduler(Scheduler.systemScheduler())
            .build(key -> key * 2);
        System.out.println(IntStream.range(0, 50_000).parallel().mapToLong(i -> cache.get(i % 500)).sum());
        System.out.println(Caffeine.newBuilder().buildAsync((Integer key) -> key + 1).get(1).get());
    }
}
