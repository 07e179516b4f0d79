package dispatch;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What happens to an inline cache as it meets more receiver types?
 *
 * <p>Each benchmark finds the largest of nine values with eight calls from one invokedynamic site.
 * The site gains a guard for each class it meets, and a call runs every guard in front of its own.
 */
@State(Scope.Thread)
public class InlineCaches {
    Object[] ofOneType = values(1);
    Object[] ofTwoTypes = values(2);
    Object[] ofEightTypes = values(8);

    @Benchmark
    public int oneType() {
        return max(ofOneType);
    }

    @Benchmark
    public int twoTypes() {
        return max(ofTwoTypes);
    }

    @Benchmark
    public int eightTypes() {
        return max(ofEightTypes);
    }

    private static int max(Object[] values) {
        Object max = values[0];
        for (int i = 1; i < values.length; i++) {
            max = InlineCacheSite.lessThan(max, values[i]) ? values[i] : max;
        }
        return Quantity.amountOf(max);
    }

    /** In rising order, so that each of the first eight is the receiver once. */
    private static Object[] values(int types) {
        Object[] values = new Object[9];
        for (int i = 0; i < values.length; i++) {
            values[i] = Quantity.of(i % types, i);
        }
        return values;
    }
}
