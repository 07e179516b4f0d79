package dispatch;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * How many classes does it take to call one method, and eight?
 *
 * <p>Read the cold counts. A runtime built on invokers loads a class for each method that it calls.
 * invokedynamic needs none for a method, but the JDK spins a LambdaForm class for each new shape of
 * method handle. Those are shared, so the first method pays for the rest.
 */
@State(Scope.Thread)
public class Linking {
    Object[] ofOneType = new Object[8];
    Object[] ofEightTypes = new Object[8];
    Object limit = Quantity.of(0, 5);

    @Setup
    public void fill() {
        for (int i = 0; i < 8; i++) {
            ofOneType[i] = Quantity.of(0, i);
            ofEightTypes[i] = Quantity.of(i, i);
        }
    }

    @Benchmark
    public int oneInvoker() {
        return countByInvoker(ofOneType);
    }

    @Benchmark
    public int eightInvokers() {
        return countByInvoker(ofEightTypes);
    }

    @Benchmark
    public int oneHandle() {
        return countByInvokedynamic(ofOneType);
    }

    @Benchmark
    public int eightHandles() {
        return countByInvokedynamic(ofEightTypes);
    }

    private int countByInvoker(Object[] values) {
        int below = 0;
        for (Object value : values) {
            below += DynamicMax.INVOKERS.get(value.getClass()).invoke(value, limit) ? 1 : 0;
        }
        return below;
    }

    private int countByInvokedynamic(Object[] values) {
        int below = 0;
        for (Object value : values) {
            below += InlineCacheSite.lessThan(value, limit) ? 1 : 0;
        }
        return below;
    }
}
