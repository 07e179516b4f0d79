import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;

/** Handles that branch, catch, clean up and loop. */
public class HandleControlFlow {
    static boolean isEven(int n) { return n % 2 == 0; }
    static int halve(int n) { return n / 2; }
    static int grow(int n) { return Math.multiplyExact(n, 3) + 1; }
    static int recover(ArithmeticException e, int n) { return -n; }
    static int accumulate(int sum, int i, int limit) { return sum + i * limit; }

    static int report(Throwable thrown, int result) {
        System.out.println("finally " + thrown + " " + result);
        return result;
    }

    static MethodHandle find(String name, Class<?> result, Class<?>... parameters) throws Exception {
        return lookup().findStatic(HandleControlFlow.class, name, methodType(result, parameters));
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle step = guardWithTest(
            find("isEven", boolean.class, int.class),
            find("halve", int.class, int.class),
            find("grow", int.class, int.class));
        int steps = 0;
        for (int n = 27; n != 1; steps++) n = (int) step.invokeExact(n);
        System.out.println(steps);

        MethodHandle guarded = catchException(
            tryFinally(step, find("report", int.class, Throwable.class, int.class)),
            ArithmeticException.class,
            find("recover", int.class, ArithmeticException.class, int.class));
        System.out.println((int) guarded.invokeExact(5));
        System.out.println((int) guarded.invokeExact(Integer.MAX_VALUE));

        MethodHandle body = find("accumulate", int.class, int.class, int.class, int.class);
        System.out.println((int) countedLoop(identity(int.class), identity(int.class), body).invokeExact(10));
    }
}
