package dispatch;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * How do closures, reflection and invokedynamic compare on one small call?
 *
 * <p>Each benchmark adds two numbers that are too large for the Integer cache. A closure is created
 * where it is used, as it usually is; the Method and the MethodHandle are looked up beforehand.
 * The other lessons take each mechanism apart.
 */
@State(Scope.Thread)
public class AtAGlance {
    static final Method METHOD = Adder.method();
    static final MethodHandle HANDLE = Adder.handle();

    Adder adder = new Adder();
    int x = 1000;
    int y = 2000;

    @Benchmark
    public int direct() {
        return adder.applyAsInt(x, y);
    }

    @Benchmark
    public int anonymousClass() {
        IntBinaryOperator add = new IntBinaryOperator() {
            @Override
            public int applyAsInt(int a, int b) {
                return a + b;
            }
        };
        return add.applyAsInt(x, y);
    }

    @Benchmark
    public int nonCapturingLambda() {
        IntBinaryOperator add = (a, b) -> a + b;
        return add.applyAsInt(x, y);
    }

    @Benchmark
    public int capturingLambda() {
        int b = y;
        IntUnaryOperator add = a -> a + b;
        return add.applyAsInt(x);
    }

    @Benchmark
    public int reflection() throws ReflectiveOperationException {
        return (int) METHOD.invoke(adder, x, y);
    }

    @Benchmark
    public int methodHandle() throws Throwable {
        return (int) HANDLE.invokeExact(adder, x, y);
    }

    @Benchmark
    public int invokedynamic() {
        return ConstantSite.applyAsInt(adder, x, y);
    }
}
