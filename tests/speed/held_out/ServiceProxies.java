import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** Reflection as frameworks use it: stacked proxies that read annotations and forward calls. */
public class ServiceProxies {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Audited {
        int weight();
    }

    public interface Stock {
        @Audited(weight = 3)
        void add(int shelf, long amount);

        long level(int shelf);
    }

    static class Warehouse implements Stock {
        private final long[] shelves = new long[64];

        public void add(int shelf, long amount) { shelves[shelf] += amount; }
        public long level(int shelf) { return shelves[shelf]; }
    }

    static Stock proxy(InvocationHandler handler) {
        return (Stock) Proxy.newProxyInstance(Stock.class.getClassLoader(), new Class<?>[] {Stock.class}, handler);
    }

    static long auditTrail;

    public static void main(String[] args) throws Throwable {
        Stock warehouse = new Warehouse();
        Stock locked = proxy((self, method, arguments) -> {
            synchronized (warehouse) {
                return method.invoke(warehouse, arguments);
            }
        });
        Stock audited = proxy((self, method, arguments) -> {
            Audited annotation = method.getAnnotation(Audited.class);
            if (annotation != null) auditTrail += annotation.weight();
            return method.invoke(locked, arguments);
        });
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 20_000; i++) {
                audited.add(i % 64, i);
                sum += audited.level(i * 7 % 64);
            }
            return sum + auditTrail;
        });
    }
}
