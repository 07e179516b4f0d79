package dispatch;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.IntBinaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * What does a reflective call cost, and how much of that is the lookup?
 *
 * <p>{@code Method.invoke} takes an array of boxes and returns a box. {@code getMethod} adds a search
 * and a fresh copy of the Method. A Proxy boxes in the same way on the receiving side. Whether the
 * Method is in a field or a constant changes no allocation; only a JIT can use the difference.
 */
@State(Scope.Thread)
public class Reflection {
    static final Method CONSTANT = Adder.method();

    Method field = Adder.method();
    IntBinaryOperator proxy;
    Adder adder = new Adder();
    int x = 1000;
    int y = 2000;

    @Setup
    public void makeProxy() {
        InvocationHandler add = (self, method, arguments) -> (int) arguments[0] + (int) arguments[1];
        Class<?>[] interfaces = {IntBinaryOperator.class};
        proxy = (IntBinaryOperator) Proxy.newProxyInstance(Adder.class.getClassLoader(), interfaces, add);
    }

    @Benchmark
    public int direct() {
        return adder.applyAsInt(x, y);
    }

    @Benchmark
    public int lookedUpEachTime() throws ReflectiveOperationException {
        return (int) Adder.method().invoke(adder, x, y);
    }

    @Benchmark
    public int methodInField() throws ReflectiveOperationException {
        return (int) field.invoke(adder, x, y);
    }

    @Benchmark
    public int constantMethod() throws ReflectiveOperationException {
        return (int) CONSTANT.invoke(adder, x, y);
    }

    @Benchmark
    public int proxy() {
        return proxy.applyAsInt(x, y);
    }
}
