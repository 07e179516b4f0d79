package dispatch;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.function.IntBinaryOperator;

/** The method that most lessons in this package call, and the two ways to look it up. */
public class Adder implements IntBinaryOperator {
    @Override
    public int applyAsInt(int a, int b) {
        return a + b;
    }

    static Method method() {
        try {
            return Adder.class.getMethod("applyAsInt", int.class, int.class);
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    static MethodHandle handle() {
        try {
            return MethodHandles.lookup().unreflect(method());
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
