package indybench;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.DoubleSupplier;

/** What the VM runs once, before any benchmark is forked from it. */
final class Prelude {
    private static final class InFolder {}

    /** Reads a class from a folder, as this one was read from a jar, and opens the whole class path. */
    static void openClassPath() {
        new InFolder();
        ClassLoader.getSystemClassLoader().getResource("indybench/absent");
    }

    /**
     * Starts lambdas, string concatenation and method handles, so that no benchmark pays for that. The JDK
     * shares generated code between sites of one shape; these shapes are odd so as to favour nobody's.
     */
    static void startInvoke(float a, long b, float c) throws Throwable {
        Runnable capturesNothing = () -> {};
        capturesNothing.run();

        DoubleSupplier captures = () -> a + b + c;
        captures.getAsDouble();

        String concatenated = a + "" + b + c;

        MethodType type = MethodType.methodType(void.class, float.class, long.class, float.class);
        MethodHandles.lookup().findStatic(Prelude.class, "target", type).invokeExact(a, b, c);
    }

    private static void target(float a, long b, float c) {}
}
