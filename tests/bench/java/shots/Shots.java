package shots;

import java.util.*;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.*;

/** Each shot uses up what the set-up made for it. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(batchSize = 3)
public class Shots {
    final Deque<Integer> sizes = new ArrayDeque<>();

    @Setup(Level.Iteration)
    public void fill(IterationParams iteration) {
        if (!sizes.isEmpty() && iteration.getBatchSize() == 3) throw new AssertionError("left " + sizes);
        sizes.clear();
        for (int i = 0; i < iteration.getBatchSize(); i++) sizes.add(i);
    }

    @Benchmark public Object once() { return new long[sizes.remove()]; }

    @Benchmark @Warmup(iterations = 2) @Measurement(batchSize = 4)
    public Object batched() { return new long[sizes.remove()]; }

    @Benchmark @BenchmarkMode({Mode.SingleShotTime, Mode.AverageTime})
    public Object alsoTimed() { return sizes.poll() == null ? null : new long[30]; }
}
