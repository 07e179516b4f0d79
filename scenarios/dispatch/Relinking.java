package dispatch;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does it cost to give a call site a new target?
 *
 * <p>A language calls {@code setTarget} when a method is redefined. Before the JIT that is a type
 * check and a store. After it, compiled code that inlined the old target must be thrown away, which
 * no count can show.
 */
@State(Scope.Thread)
public class Relinking {
    static final MethodHandle[] TARGETS = {Adder.handle(), Adder.handle()};
    static final MutableCallSite SITE = new MutableCallSite(TARGETS[0]);

    @InvokeDynamic
    static native int add(Adder adder, int a, int b);

    static CallSite bootstrap(MethodHandles.Lookup caller, String name, MethodType type) {
        return SITE;
    }

    Adder adder = new Adder();
    int x = 1000;
    int y = 2000;
    int turn;

    @Benchmark
    public int stableTarget() {
        return add(adder, x, y);
    }

    @Benchmark
    public int newTargetEachCall() {
        turn = 1 - turn;
        SITE.setTarget(TARGETS[turn]);
        return add(adder, x, y);
    }
}
