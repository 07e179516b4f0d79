package libraries;

import com.github.benmanes.caffeine.cache.*;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Caches {
    @State(Scope.Group)
    public static class Shared {
        final Cache<Integer, Integer> cache = Caffeine.newBuilder().maximumSize(100).build();
    }

    final LoadingCache<Integer, String> loading = Caffeine.newBuilder().recordStats().build(key -> "value" + key);
    final Cache<Integer, Integer> bounded = Caffeine.newBuilder().maximumSize(100).executor(Runnable::run).build();
    int next;

    @Benchmark public Object load() { return loading.get(next++ % 300); }
    @Benchmark public void evict() { bounded.put(next++, 0); }

    @Benchmark @Group("pooled") @GroupThreads(3)
    public Object get(Shared shared) { return shared.cache.getIfPresent(next++ % 200); }

    @Benchmark @Group("pooled")
    public void put(Shared shared) { shared.cache.put(next++ % 200, 0); }
}
