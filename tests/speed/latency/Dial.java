package latency;

import java.util.HashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.*;

/** Ordinary work, of which the parameter sets the amount. */
@State(Scope.Thread)
public class Dial {
    @Param("100")
    int percent;

    IntUnaryOperator[] steps = {x -> x * 31, x -> x ^ x >>> 7, x -> x + 5};

    @Benchmark
    public int calls() {
        int value = 1;
        for (int i = 0; i < 3 * percent; i++) {
            value = steps[i % steps.length].applyAsInt(value);
        }
        return value;
    }

    @Benchmark
    public Object allocation() {
        var map = new HashMap<Integer, String>(1024);
        for (int i = 0; i < percent; i++) {
            map.put(1000 + i, "value " + i);
        }
        return map;
    }

    @Benchmark
    public long stream() {
        return IntStream.range(0, 3 * percent).boxed().filter(each -> each % 3 != 0).count();
    }
}
