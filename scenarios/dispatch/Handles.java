package dispatch;

import java.lang.invoke.MethodHandle;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does a call through a method handle cost?
 *
 * <p>{@code invokeExact} passes primitives as they are, through a few frames of adapter code. A JIT
 * can fold those away when the handle is a constant, but not when it is read from a field; the counts
 * cannot tell the two apart. {@code invoke} with other types than the handle's converts on each call.
 */
@State(Scope.Thread)
public class Handles {
    static final MethodHandle CONSTANT = Adder.handle();

    MethodHandle field = Adder.handle();
    Adder adder = new Adder();
    int x = 1000;
    int y = 2000;

    @Benchmark
    public int direct() {
        return adder.applyAsInt(x, y);
    }

    @Benchmark
    public int constantHandle() throws Throwable {
        return (int) CONSTANT.invokeExact(adder, x, y);
    }

    @Benchmark
    public int handleInField() throws Throwable {
        return (int) field.invokeExact(adder, x, y);
    }

    @Benchmark
    public int convertingInvoke() throws Throwable {
        Object sum = CONSTANT.invoke(adder, x, y);
        return (int) sum;
    }
}
