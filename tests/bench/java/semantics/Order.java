package semantics;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.Blackhole;

/** Logs all that a harness does to it, and at the very end throws the log, for any harness to show. */
@State(Scope.Benchmark)
public class Order extends Zebra {
    static final List<String> LOG = new ArrayList<>();

    @State(Scope.Benchmark)
    public static class Shared {
        @Param("0x1p4") private double real;
        @Param("SECONDS") TimeUnit unit;

        public Shared() { LOG.add("new Shared"); }

        @Setup public void up() { LOG.add("Shared.up " + real + " " + unit); }
        @Setup(Level.Invocation) public void before() { LOG.add("Shared.before"); }
        @TearDown(Level.Iteration) public void afterIteration() { LOG.add("Shared.afterIteration"); }

        @TearDown
        public void down() {
            throw new IllegalStateException("<" + String.join("|", LOG) + ">");
        }
    }

    @State(Scope.Thread)
    public static class Own {
        static int made;
        @Param("7") static Long size;
        final int number = ++made;

        @Setup(Level.Iteration) public void beforeIteration() { LOG.add("Own" + number + ".beforeIteration " + size); }
        @TearDown(Level.Invocation) public void after() { LOG.add("Own" + number + ".after"); }
    }

    @Param("é") char letter;
    @Param("true") Boolean flag;
    @Param("a,b=\"c\"") String text;

    @Setup public void second(Own own, Blackhole hole) { LOG.add("second Own" + own.number); }
    @Setup public void first() { LOG.add("first " + size + " " + (int) letter + " " + flag + " " + text); }
    @Override public void overridden() { LOG.add("Order.overridden"); }
    @TearDown public void down() { LOG.add("Order.down"); }
}
