package closures;

import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Once a closure exists, what does calling it cost?
 *
 * <p>Nothing is allocated. An anonymous class holds its own body. The class spun for a lambda or a
 * method reference only forwards to the body, which shows as adapter bytecodes and one more frame.
 */
@State(Scope.Thread)
public class Calling {
    int value = 21;

    IntUnaryOperator anonymousClass = new IntUnaryOperator() {
        @Override
        public int applyAsInt(int x) {
            return 2 * x;
        }
    };
    IntUnaryOperator lambda = x -> 2 * x;
    IntUnaryOperator methodReference = Calling::twice;

    static int twice(int x) {
        return 2 * x;
    }

    @Benchmark
    public int direct() {
        return twice(value);
    }

    @Benchmark
    public int anonymousClass() {
        return anonymousClass.applyAsInt(value);
    }

    @Benchmark
    public int lambda() {
        return lambda.applyAsInt(value);
    }

    @Benchmark
    public int methodReference() {
        return methodReference.applyAsInt(value);
    }
}
