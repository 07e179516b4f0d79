package closures;

import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does a generic function cost over a primitive one?
 *
 * <p>{@code Function<Integer, Integer>} boxes its argument and its result. {@code Integer.valueOf}
 * keeps the boxes from -128 to 127, so a test with small numbers hides the allocation.
 */
@State(Scope.Thread)
public class Boxing {
    @Param({"10", "1000"})
    int value;

    IntUnaryOperator primitive = x -> x + 1;
    Function<Integer, Integer> boxed = x -> x + 1;

    @Benchmark
    public int primitive() {
        return primitive.applyAsInt(value);
    }

    @Benchmark
    public int boxed() {
        return boxed.apply(value);
    }
}
