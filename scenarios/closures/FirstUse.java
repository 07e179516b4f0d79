package closures;

import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does a closure cost the first time it is used?
 *
 * <p>Read the cold counts. An anonymous class is loaded from its class file. A lambda has none: its
 * invokedynamic instruction calls LambdaMetafactory, which spins a class, once for each site. Cold
 * counts leave out the work of loading a class file, so set the classes loaded against those spun.
 */
@State(Scope.Thread)
public class FirstUse {
    int value = 38;

    @Benchmark
    public int oneAnonymous() {
        IntUnaryOperator step = new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + 1;
            }
        };
        return chain(step, step, step, step);
    }

    @Benchmark
    public int fourAnonymous() {
        IntUnaryOperator a = new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + 1;
            }
        };
        IntUnaryOperator b = new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + 1;
            }
        };
        IntUnaryOperator c = new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + 1;
            }
        };
        IntUnaryOperator d = new IntUnaryOperator() {
            @Override
            public int applyAsInt(int x) {
                return x + 1;
            }
        };
        return chain(a, b, c, d);
    }

    @Benchmark
    public int oneLambda() {
        IntUnaryOperator step = x -> x + 1;
        return chain(step, step, step, step);
    }

    @Benchmark
    public int fourLambdas() {
        return chain(x -> x + 1, x -> x + 1, x -> x + 1, x -> x + 1);
    }

    private int chain(IntUnaryOperator a, IntUnaryOperator b, IntUnaryOperator c, IntUnaryOperator d) {
        return d.applyAsInt(c.applyAsInt(b.applyAsInt(a.applyAsInt(value))));
    }
}
