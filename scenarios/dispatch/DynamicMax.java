package dispatch;

import java.lang.reflect.Method;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * How can a dynamic language call a method on a receiver of unknown type?
 *
 * <p>Each benchmark is {@code max(a, b)}, which calls {@code a.lessThan(b)}. Before invokedynamic, a
 * language's runtime looked the receiver's class up in a table on every call, and found there either
 * a Method or a small class generated to call that one method. With invokedynamic the call site
 * itself remembers the answer.
 */
@State(Scope.Thread)
public class DynamicMax {
    static final ClassValue<Method> METHODS = new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> type) {
            try {
                return type.getMethod("lessThan", Object.class);
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(e);
            }
        }
    };

    static final ClassValue<Invoker> INVOKERS = new ClassValue<>() {
        @Override
        protected Invoker computeValue(Class<?> type) {
            return Invoker.load(type, "lessThan");
        }
    };

    Object a = Quantity.of(0, 3);
    Object b = Quantity.of(0, 7);

    @Benchmark
    public int staticallyTyped() {
        boolean less = ((Quantity) a).lessThan(b);
        return Quantity.amountOf(less ? b : a);
    }

    @Benchmark
    public int reflection() throws ReflectiveOperationException {
        boolean less = (boolean) METHODS.get(a.getClass()).invoke(a, b);
        return Quantity.amountOf(less ? b : a);
    }

    @Benchmark
    public int invokerClass() {
        boolean less = INVOKERS.get(a.getClass()).invoke(a, b);
        return Quantity.amountOf(less ? b : a);
    }

    @Benchmark
    public int constantCallSite() {
        boolean less = ConstantSite.lessThan((Quantity) a, b);
        return Quantity.amountOf(less ? b : a);
    }

    @Benchmark
    public int inlineCache() {
        boolean less = InlineCacheSite.lessThan(a, b);
        return Quantity.amountOf(less ? b : a);
    }
}
