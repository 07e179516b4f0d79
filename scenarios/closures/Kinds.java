package closures;

import java.util.function.ToIntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does each way of writing a closure cost to create and call?
 *
 * <p>{@code new} promises a fresh object, so an anonymous class allocates each time. A lambda makes no
 * such promise: one that captures nothing is made once and reused. Method references follow the same
 * rule, and a bound one captures its receiver.
 */
@State(Scope.Thread)
public class Kinds {
    record Count(int value) {
        int twice() {
            return 2 * value;
        }

        static int twiceOf(Count count) {
            return 2 * count.value;
        }
    }

    static class Doubler {
        int twiceOf(Count count) {
            return 2 * count.value;
        }
    }

    Count count = new Count(21);
    Doubler doubler = new Doubler();

    @Benchmark
    public int direct() {
        return count.twice();
    }

    @Benchmark
    public int anonymousClass() {
        ToIntFunction<Count> twice = new ToIntFunction<>() {
            @Override
            public int applyAsInt(Count c) {
                return c.twice();
            }
        };
        return twice.applyAsInt(count);
    }

    @Benchmark
    public int lambda() {
        ToIntFunction<Count> twice = c -> c.twice();
        return twice.applyAsInt(count);
    }

    @Benchmark
    public int staticReference() {
        ToIntFunction<Count> twice = Count::twiceOf;
        return twice.applyAsInt(count);
    }

    @Benchmark
    public int unboundReference() {
        ToIntFunction<Count> twice = Count::twice;
        return twice.applyAsInt(count);
    }

    @Benchmark
    public int boundReference() {
        ToIntFunction<Count> twice = doubler::twiceOf;
        return twice.applyAsInt(count);
    }
}
