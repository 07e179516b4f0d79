package causes;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One benchmark for each cause. A comment names the line that the tests expect it on. */
@State(Scope.Thread)
public class Causes {
    int thousand = 1000;
    String word = "word";
    Map<String, String> map = new HashMap<>(Map.of("word", "known"));
    List<String> list = new ArrayList<>(List.of("a", "b", "c"));
    IntSupplier[] suppliers = {() -> 1, () -> 2, word::length};
    Object kept;
    Method fresh;
    MethodHandle collector;

    @Setup
    public void lookUp() throws Exception {
        fresh = Causes.class.getMethod("fresh");
        collector = MethodHandles.lookup()
                .findStatic(Causes.class, "first", MethodType.methodType(int.class, int[].class))
                .asFixedArity()
                .asCollector(int[].class, 1);
    }

    public static Object fresh() {
        return new Object(); // calledByReflection
    }

    static int first(int... numbers) {
        return numbers[0];
    }

    static int apply(IntUnaryOperator operator) {
        return operator.applyAsInt(1);
    }

    int handle(int x) {
        return x + thousand;
    }

    @Benchmark
    public int dropped() {
        int n = thousand;
        return apply(x -> x + n); // dropped
    }

    @Benchmark
    public IntUnaryOperator returned() {
        int n = thousand;
        return x -> x + n; // returned
    }

    @Benchmark
    public void consumed(Blackhole blackhole) {
        long wide = thousand;
        String text = word;
        blackhole.consume((IntSupplier) () -> (int) wide + text.length() + thousand); // consumed
    }

    @Benchmark
    public String computeIfAbsent() {
        String key = word;
        return map.computeIfAbsent(key, k -> key.strip()); // computeIfAbsent
    }

    @Benchmark
    public int boundInLoop() {
        int sum = 0;
        for (int i = 0; i < 3; i++) {
            sum += apply(this::handle); // boundInLoop
        }
        return sum;
    }

    @Benchmark
    public int boundToField() {
        IntSupplier length = word::length; // boundToField
        return length.getAsInt();
    }

    @Benchmark
    public int anonymous() {
        int n = thousand;
        return apply(new IntUnaryOperator() { // anonymous
            @Override
            public int applyAsInt(int x) {
                return x + n + thousand;
            }
        });
    }

    @Benchmark
    public void boxing() {
        kept = thousand; // boxing
    }

    @Benchmark
    public int varargs() {
        return first(thousand, 2); // varargs
    }

    @Benchmark
    public int array() {
        int[] numbers = {thousand, 2}; // array
        return first(numbers);
    }

    @Benchmark
    public int forEach() {
        int length = 0;
        for (String each : list) { // forEach
            length += each.length();
        }
        return length;
    }

    @Benchmark
    public Object reflection() throws Exception {
        return Causes.class.getDeclaredField("word"); // reflection
    }

    @Benchmark
    public Object calledByReflection() throws Exception {
        return fresh.invoke(null, (Object[]) null);
    }

    @Benchmark
    public int methodHandle() throws Throwable {
        return (int) collector.invokeExact(thousand); // methodHandle
    }

    @Benchmark
    public String concatenation() {
        return word + thousand; // concatenation
    }

    @Benchmark
    public Object exception() {
        return new IllegalStateException(); // exception
    }

    @Benchmark
    public Object implicitException() {
        try {
            return thousand / (thousand - 1000); // implicitException
        } catch (ArithmeticException expected) {
            return expected;
        }
    }

    @Benchmark
    public int megamorphic() {
        int sum = 0;
        for (IntSupplier supplier : suppliers) {
            sum += supplier.getAsInt(); // megamorphic
        }
        return sum;
    }
}
