package trouble;

import org.openjdk.jmh.annotations.*;

public class Trouble {
    @State(Scope.Thread)
    public static class BadSetup {
        @Setup public void prepare() { throw new IllegalArgumentException("in set-up"); }
    }

    @State(Scope.Thread)
    public static class BadTeardown {
        @TearDown public void check() { throw new AssertionError("in tear-down"); }
    }

    @State(Scope.Thread)
    public static class BadValue {
        @Param("ten") int size;
    }

    static int calls;

    static native void absent();

    @Benchmark public void fine() {}
    @Benchmark public void throwing() { System.out.println("last words"); throw new IllegalStateException("boom"); }
    @Benchmark public void setUp(BadSetup state) {}
    @Benchmark public void tearDown(BadTeardown state) {}
    @Benchmark public void badValue(BadValue state) {}
    @Benchmark public void exits() { System.exit(0); }
    @Benchmark public void endless() { while (true) {} }
    @Benchmark public void deadlocks() throws InterruptedException { Thread.currentThread().join(); }
    @Benchmark public void overflows() { overflows(); }
    @Benchmark public void callsNative() { absent(); }
    @Benchmark @Threads(2) public void threaded() {}
    @Benchmark public void wearsOut() { if (++calls > 2000) throw new IllegalStateException("worn out"); }
}
