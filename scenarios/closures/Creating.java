package closures;

import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * How does a closure's size grow with what it captures?
 *
 * <p>Each benchmark creates a closure that adds 8, and returns it uncalled. Either kind is an object
 * with a 12-byte header and a field for each captured value, rounded up to 8 bytes. Reading a field
 * captures {@code this}, not the field.
 *
 * <p>Most of the factories are static because, in an instance method, javac 17 gives an anonymous
 * class a reference to the enclosing object whether it uses one or not.
 */
@State(Scope.Thread)
public class Creating {
    int eight = 8;

    @Benchmark
    public IntUnaryOperator lambdaOfNothing() {
        return lambda();
    }

    @Benchmark
    public IntUnaryOperator lambdaOfOneLocal() {
        return lambda(8);
    }

    @Benchmark
    public IntUnaryOperator lambdaOfFourLocals() {
        return lambda(2, 2, 2, 2);
    }

    @Benchmark
    public IntUnaryOperator lambdaOfEightLocals() {
        return lambda(1, 1, 1, 1, 1, 1, 1, 1);
    }

    @Benchmark
    public IntUnaryOperator lambdaOfThis() {
        return x -> x + eight;
    }

    @Benchmark
    public IntUnaryOperator anonymousOfNothing() {
        return anonymous();
    }

    @Benchmark
    public IntUnaryOperator anonymousOfOneLocal() {
        return anonymous(8);
    }

    @Benchmark
    public IntUnaryOperator anonymousOfFourLocals() {
        return anonymous(2, 2, 2, 2);
    }

    @Benchmark
    public IntUnaryOperator anonymousOfEightLocals() {
        return anonymous(1, 1, 1, 1, 1, 1, 1, 1);
    }

    @Benchmark
    public IntUnaryOperator anonymousOfThis() {
        return new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + eight;
            }
        };
    }

    private static IntUnaryOperator lambda() {
        return x -> x + 8;
    }

    private static IntUnaryOperator lambda(int a) {
        return x -> x + a;
    }

    private static IntUnaryOperator lambda(int a, int b, int c, int d) {
        return x -> x + a + b + c + d;
    }

    private static IntUnaryOperator lambda(int a, int b, int c, int d, int e, int f, int g, int h) {
        return x -> x + a + b + c + d + e + f + g + h;
    }

    private static IntUnaryOperator anonymous() {
        return new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + 8;
            }
        };
    }

    private static IntUnaryOperator anonymous(int a) {
        return new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + a;
            }
        };
    }

    private static IntUnaryOperator anonymous(int a, int b, int c, int d) {
        return new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + a + b + c + d;
            }
        };
    }

    private static IntUnaryOperator anonymous(int a, int b, int c, int d, int e, int f, int g, int h) {
        return new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + a + b + c + d + e + f + g + h;
            }
        };
    }
}
