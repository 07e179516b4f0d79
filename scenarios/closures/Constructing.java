package closures;

import java.util.function.IntFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Does a constructor reference allocate more than the object it makes?
 *
 * <p>{@code Box::new} captures nothing, so the factory is made once. What is left is the box.
 */
@State(Scope.Thread)
public class Constructing {
    public record Box(int value) {}

    int value = 42;

    @Benchmark
    public Box direct() {
        return new Box(value);
    }

    @Benchmark
    public Box constructorReference() {
        IntFunction<Box> factory = Box::new;
        return factory.apply(value);
    }
}
