import static java.lang.StackWalker.Option.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** StackWalker: batches, its options, nested walks and the caller's class. */
public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() {
            return WALKER.getCallerClass();
        }
    }

    @SuppressWarnings("removal")
    static class Context extends SecurityManager {
        List<Class<?>> classes() {
            return List.of(getClassContext());
        }
    }

    static String describe(StackWalker.StackFrame frame) {
        return frame + " " + frame.getDeclaringClass() + " " + frame.getMethodName() + frame.getDescriptor() + " "
                + frame.getMethodType() + " " + frame.getByteCodeIndex() + " " + frame.isNativeMethod();
    }

    static <T> T below(int depth, Supplier<T> action) {
        return depth == 0 ? action.get() : below(depth - 1, action);
    }

    static void reflected() {
        WALKER.forEach(frame -> System.out.println(describe(frame)));
        StackWalker.getInstance(SHOW_REFLECT_FRAMES).forEach(System.out::println);
        System.out.println(new Context().classes());
    }

    public static void main(String[] args) throws Throwable {
        StackWalking.class.getDeclaredMethod("reflected").invoke(null);
        for (int depth = 0; depth < 100; depth += 1 + depth / 8) {
            long visible = below(depth, () -> WALKER.walk(Stream::count));
            long all = below(depth, () -> StackWalker.getInstance(SHOW_HIDDEN_FRAMES).walk(Stream::count));
            System.out.println(depth + " " + visible + " " + all);
        }
        List<String> nested = below(9, () -> WALKER.walk(frames -> frames
                .map(frame -> frame.getMethodName() + WALKER.walk(inner -> inner.limit(9).count()))
                .toList()));
        System.out.println(nested);

        System.out.println(Callee.caller());
        System.out.println(below(0, Callee::caller));
        System.out.println(Callee.class.getDeclaredMethod("caller").invoke(null));
        var handle = MethodHandles.lookup().findStatic(Callee.class, "caller", MethodType.methodType(Class.class));
        System.out.println((Class<?>) handle.invokeExact());
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException e) {
            System.out.println(e);
        }
        try {
            WALKER.walk(frames -> frames).count();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
