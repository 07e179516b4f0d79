import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.lang.invoke.VolatileCallSite;

/** A new target takes effect at once, however hot the site and however constant its invoker. */
public class CallSites {
    static final CallSite MUTABLE = new MutableCallSite(constant(1));
    static final CallSite VOLATILE = new VolatileCallSite(constant(10));
    static final SwitchPoint VALID = new SwitchPoint();
    static final MethodHandle FIRST = MUTABLE.dynamicInvoker();
    static final MethodHandle SECOND = VOLATILE.dynamicInvoker();
    static final MethodHandle THIRD = VALID.guardWithTest(constant(100), constant(200));

    static MethodHandle constant(int value) {
        return MethodHandles.constant(int.class, value);
    }

    public static void main(String[] args) throws Throwable {
        int previous = 0;
        for (int i = 0; i < 4000; i++) {
            if (i == 1000) MUTABLE.setTarget(constant(2));
            if (i == 2000) VOLATILE.setTarget(constant(20));
            if (i == 3000) SwitchPoint.invalidateAll(new SwitchPoint[] {VALID});
            int sum = (int) FIRST.invokeExact() + (int) SECOND.invokeExact() + (int) THIRD.invokeExact();
            if (sum != previous) System.out.println(i + ": " + sum);
            previous = sum;
        }
        try {
            new MutableCallSite(MethodType.methodType(void.class)).dynamicInvoker().invokeExact();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
