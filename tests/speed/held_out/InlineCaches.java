import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.VarHandle;
import java.util.List;

/** Method handles as a dynamic language uses them: a call site that grows a chain of class guards. */
public class InlineCaches {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MutableCallSite SITE = new MutableCallSite(methodType(Object.class, Object.class));
    static final MethodHandle SIZE_OF = SITE.dynamicInvoker();
    static final VarHandle TALLY = MethodHandles.arrayElementVarHandle(long[].class);

    public record Grid(int rows, int columns) {
        public int size() { return rows * columns; }
    }

    public record Span(long from, long to) {
        public long size() { return to - from; }
    }

    static boolean hasClass(Class<?> expected, Object receiver) {
        return receiver.getClass() == expected;
    }

    static Object relink(Object receiver) throws Throwable {
        Class<?> type = receiver.getClass();
        MethodHandle target = LOOKUP.unreflect(type.getMethod("size")).asType(SITE.type());
        MethodHandle guard =
            LOOKUP.findStatic(InlineCaches.class, "hasClass", methodType(boolean.class, Class.class, Object.class));
        SITE.setTarget(MethodHandles.guardWithTest(guard.bindTo(type), target, SITE.getTarget()));
        return target.invokeExact(receiver);
    }

    public static void main(String[] args) throws Throwable {
        SITE.setTarget(LOOKUP.findStatic(InlineCaches.class, "relink", SITE.type()));
        Object[] receivers = {new Grid(30, 40), new java.util.ArrayList<>(List.of(1, 2)), new Span(5, 900)};
        Timing.measure(() -> {
            long[] tally = new long[receivers.length];
            for (int i = 0; i < 70_000; i++) {
                Object size = SIZE_OF.invokeExact(receivers[i % receivers.length]);
                TALLY.setRelease(tally, i % tally.length, tally[i % tally.length] + ((Number) size).longValue());
            }
            return java.util.Arrays.hashCode(tally);
        });
    }
}
