package closures;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Does forEach make a closure for each element?
 *
 * <p>The closure is an argument, evaluated once before the walk starts. The work grows with the size
 * of the list; the allocation, which is the stream and one closure, does not.
 */
@State(Scope.Thread)
public class ForEach {
    @Param({"10", "1000000"})
    int size;

    List<Integer> numbers;
    long total;

    @Setup
    public void fill() {
        numbers = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            numbers.add(i % 100);
        }
    }

    @Benchmark
    public long loop() {
        total = 0;
        for (Integer number : numbers) {
            total += number;
        }
        return total;
    }

    @Benchmark
    public long anonymousClass() {
        total = 0;
        numbers.stream().forEach(new Consumer<Integer>() {
            @Override
            public void accept(Integer number) {
                total += number;
            }
        });
        return total;
    }

    @Benchmark
    public long lambda() {
        total = 0;
        numbers.stream().forEach(number -> total += number);
        return total;
    }
}
