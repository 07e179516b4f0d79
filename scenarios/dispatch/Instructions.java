package dispatch;

import java.util.function.IntBinaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Do the four classic invoke instructions differ?
 *
 * <p>They differ in how the method is chosen: invokestatic and invokespecial name it, while
 * invokevirtual and invokeinterface select it by the receiver's class. Each is one bytecode and none
 * allocates. Since Java 11 a private method is called with invokevirtual, so {@code super} is the way
 * to get an invokespecial.
 */
@State(Scope.Thread)
public class Instructions extends Adder {
    Adder byClass = new Adder();
    IntBinaryOperator byInterface = new Adder();
    int x = 1000;
    int y = 2000;

    static int add(int a, int b) {
        return a + b;
    }

    @Benchmark
    public int invokestatic() {
        return add(x, y);
    }

    @Benchmark
    public int invokespecial() {
        return super.applyAsInt(x, y);
    }

    @Benchmark
    public int invokevirtual() {
        return byClass.applyAsInt(x, y);
    }

    @Benchmark
    public int invokeinterface() {
        return byInterface.applyAsInt(x, y);
    }
}
