package closures;

import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does moving a capturing closure out of a loop save?
 *
 * <p>A capturing lambda is a new object each time its expression is evaluated, even when it captures
 * the same value. Written inside a loop of 100 rounds, that is 100 objects; written before it, one.
 */
@State(Scope.Thread)
public class Hoisting {
    int rounds = 100;
    int step = 3;

    @Benchmark
    public int direct() {
        int total = 0;
        for (int i = 0; i < rounds; i++) {
            total = add(total, step);
        }
        return total;
    }

    @Benchmark
    public int lambdaInLoop() {
        int total = 0;
        for (int i = 0; i < rounds; i++) {
            total = lambda(step).applyAsInt(total);
        }
        return total;
    }

    @Benchmark
    public int lambdaHoisted() {
        IntUnaryOperator adder = lambda(step);
        int total = 0;
        for (int i = 0; i < rounds; i++) {
            total = adder.applyAsInt(total);
        }
        return total;
    }

    @Benchmark
    public int anonymousInLoop() {
        int total = 0;
        for (int i = 0; i < rounds; i++) {
            total = anonymous(step).applyAsInt(total);
        }
        return total;
    }

    @Benchmark
    public int anonymousHoisted() {
        IntUnaryOperator adder = anonymous(step);
        int total = 0;
        for (int i = 0; i < rounds; i++) {
            total = adder.applyAsInt(total);
        }
        return total;
    }

    private static int add(int x, int step) {
        return x + step;
    }

    private static IntUnaryOperator lambda(int step) {
        return x -> x + step;
    }

    private static IntUnaryOperator anonymous(int step) {
        return new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + step;
            }
        };
    }
}
