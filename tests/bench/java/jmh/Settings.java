package jmh;

import java.util.function.IntSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** What reaches JMH's forks. */
public class Settings {
    @State(Scope.Thread)
    public static class Awkward {
        @Param("a, \"b\"=c 크기+%")
        String text;

        @Benchmark
        public void arrivesWhole() {
            if (!text.equals("a, \"b\"=c 크기+%") || !text.equals(System.getProperty("echo"))) {
                throw new AssertionError(text + " and " + System.getProperty("echo"));
            }
        }
    }

    @State(Scope.Thread)
    public static class Large {
        byte[] held;

        @Setup
        public void fill() {
            held = new byte[270 << 20];
        }

        @Benchmark
        public int largerHeap() {
            return held.length;
        }
    }

    @Benchmark
    @Fork(jvmArgs = "-Xmx64m", jvmArgsPrepend = "-Xbatch")
    public void ownHeap() {}

    static class Opaque {
        @CompilerControl(CompilerControl.Mode.DONT_INLINE)
        static int call(IntSupplier supplier) {
            return supplier.getAsInt();
        }
    }

    @Benchmark
    public int notInlined(Awkward state) {
        return Opaque.call(state.text::length);
    }

    @Benchmark
    public void diesOnHotSpot() {
        if (System.getProperty("given.to.hotspot") != null) {
            Runtime.getRuntime().halt(3);
        }
    }

    @Benchmark
    public void failsOnHotSpot() {
        if (System.getProperty("given.to.hotspot") != null) {
            throw new IllegalStateException("only here");
        }
    }
}
