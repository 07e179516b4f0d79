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

    static final java.util.concurrent.Semaphore PERMITS = new java.util.concurrent.Semaphore(0);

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
    @Benchmark public void startsProcess() throws Exception { new ProcessBuilder("true").start(); }
    @Benchmark @Group("throwsOnAnotherThread") public void first() { while (true) try { Thread.sleep(9); } catch (Throwable e) {} }
    @Benchmark @Group("throwsOnAnotherThread") public void second() { throw new IllegalStateException("elsewhere"); }
    @Benchmark @Group("unbalanced") public void give() { PERMITS.release(); }
    @Benchmark @Group("unbalanced") @GroupThreads(2) public void take() throws Exception { PERMITS.acquire(); }
    @Benchmark public void awaitsStop(org.openjdk.jmh.infra.Control control) { while (!control.stopMeasurement) {} }
    @Benchmark @Fork(jvmArgs = "-Xmx99g") public void hugeHeap() {}
}
