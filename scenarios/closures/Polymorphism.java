package closures;

import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Does it matter how many closure classes a call site sees?
 *
 * <p>Each lambda expression has a class of its own, even when two read the same. The counts here are
 * equal, and that is the lesson: HotSpot's JIT inlines a call that has seen one or two classes and
 * usually gives up beyond that, a cost that no count can show.
 */
@State(Scope.Thread)
public class Polymorphism {
    IntUnaryOperator[] increments = {
        x -> x + 1, x -> x + 1, x -> x + 1, x -> x + 1,
        x -> x + 1, x -> x + 1, x -> x + 1, x -> x + 1,
    };
    int value = 34;

    @Benchmark
    public int oneClass() {
        return applyEight(1);
    }

    @Benchmark
    public int twoClasses() {
        return applyEight(2);
    }

    @Benchmark
    public int eightClasses() {
        return applyEight(8);
    }

    private int applyEight(int classes) {
        int result = value;
        for (int i = 0; i < 8; i++) {
            result = increments[i & (classes - 1)].applyAsInt(result);
        }
        return result;
    }
}
