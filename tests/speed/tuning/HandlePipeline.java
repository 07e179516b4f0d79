import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Method handles: a constant tree of combinators, and plain handles taken from an array. */
public class HandlePipeline {
    static final MethodHandle PIPELINE = MethodHandles.filterReturnValue(
        MethodHandles.guardWithTest(
            find("isEven", boolean.class, int.class),
            MethodHandles.insertArguments(find("divide", int.class, int.class, int.class), 1, 2),
            find("triple", int.class, int.class)),
        find("clamp", int.class, int.class));

    static boolean isEven(int n) { return n % 2 == 0; }
    static int divide(int n, int divisor) { return n / divisor; }
    static int triple(int n) { return n * 3 + 1; }
    static int clamp(int n) { return Math.min(n, 100_000); }

    static MethodHandle find(String name, Class<?> result, Class<?>... parameters) {
        try {
            return MethodHandles.lookup().findStatic(HandlePipeline.class, name, methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle[] steps = {find("triple", int.class, int.class), find("clamp", int.class, int.class)};
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 100_000; i++) {
                sum += (int) PIPELINE.invokeExact(i);
                sum += (int) steps[i & 1].invokeExact(i);
                if (i % 8 == 0) sum += (Integer) steps[0].invoke((Object) i);
            }
            return sum;
        });
    }
}
