package semantics;

import org.openjdk.jmh.annotations.*;

/** Sorts after its subclass, and so do its fixtures. */
@State(Scope.Benchmark)
public abstract class Zebra {
    @Param("3") protected int size;

    @Setup public void inherited(Order.Shared shared) { Order.LOG.add("Zebra.inherited"); }
    @Setup(Level.Iteration) public void overridden() { Order.LOG.add("Zebra.overridden"); }

    @Benchmark
    public void run(Order.Own one, Order.Own another) {
        Order.LOG.add("run Own" + one.number + " Own" + another.number);
    }
}
