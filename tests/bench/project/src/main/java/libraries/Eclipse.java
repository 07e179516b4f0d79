package libraries;

import java.util.concurrent.*;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.impl.list.Interval;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Eclipse {
    final MutableList<Integer> numbers = Lists.mutable.withAll(Interval.oneTo(1000));
    final ExecutorService pool = Executors.newFixedThreadPool(2);

    @TearDown public void stop() { pool.shutdown(); }

    @Benchmark public Object eager() { return numbers.select(n -> n % 2 == 0).collect(String::valueOf); }
    @Benchmark public long lazy() { return numbers.asLazy().select(n -> n % 2 == 0).collectInt(n -> n).sum(); }
    @Benchmark public Object group() { return numbers.groupBy(n -> n % 7); }
    @Benchmark public int pooled() { return numbers.asParallel(pool, 100).count(n -> n % 2 == 0); }
}
