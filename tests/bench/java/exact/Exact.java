package exact;

import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.util.function.*;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.Blackhole;

/** Benchmarks small enough to count by reading them. */
public class Exact {
    @State(Scope.Thread)
    public static class Wasteful {
        Object garbage;

        @Setup public void trial() { garbage = new byte[1000]; }
        @Setup(Level.Iteration) public void iteration() { garbage = new byte[1000]; }
        @Setup(Level.Invocation) public void before() { garbage = new byte[1000]; }
        @TearDown(Level.Invocation) public void after() { garbage = new byte[1000]; }
    }

    static final Object[] SOURCE = new Object[10];
    static final Method LENGTH;
    static int calls;

    static {
        try {
            LENGTH = String.class.getMethod("length");
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    @Benchmark public void empty() {}
    @Benchmark public static void emptyStatic() {}
    @Benchmark public void emptyWithFixtures(Wasteful state) {}
    @Benchmark public long returnsPrimitive() { return 1L << 40; }
    @Benchmark public void consumes(Blackhole hole) { hole.consume(SOURCE); hole.consume(0.5); }
    @Benchmark public Object allocates() { return new long[2]; }
    @Benchmark public Object copies() { return SOURCE.clone(); }
    @Benchmark public int recurses() { return descend(9); }
    @Benchmark public Runnable oneLambda() { return () -> {}; }
    @Benchmark public Object property() { return new byte[Integer.parseInt(System.getProperty("size", "0"))]; }
    @Benchmark public void prints() { System.out.println("chatter"); System.err.println("chatter"); }

    @Benchmark
    @OperationsPerInvocation(4)
    public Object fourOperations() {
        return new long[6];
    }

    @Benchmark
    public void linksLate() {
        if (++calls == 300) {
            Runnable late = () -> {};
        }
    }

    @Benchmark
    public Object linksEveryTime() throws Throwable {
        MethodType type = MethodType.methodType(void.class);
        MethodHandle body = MethodHandles.lookup().findStatic(Exact.class, "emptyStatic", type);
        MethodType factory = MethodType.methodType(Runnable.class);
        return LambdaMetafactory.metafactory(MethodHandles.lookup(), "run", factory, type, body, type);
    }

    /** Of some 50,000 bytecodes, so that a small budget ends its warm-up near the JDK's late steps. */
    @Benchmark
    public Object longReflection() throws Exception {
        for (int i = 0; i < 10_000; i++) {}
        return LENGTH.invoke("text", (Object[]) null);
    }

    private static int descend(int frames) {
        return frames == 1 ? 0 : descend(frames - 1);
    }
}
