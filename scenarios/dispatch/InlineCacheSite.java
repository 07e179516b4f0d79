package dispatch;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/**
 * A call site that learns its receivers. Its target starts as {@link #miss}, and each miss puts a guard
 * in front: "if the receiver is of this class, call this method; otherwise do as before".
 */
final class InlineCacheSite extends MutableCallSite {
    @InvokeDynamic
    static native boolean lessThan(Object receiver, Object other);

    static CallSite bootstrap(MethodHandles.Lookup caller, String name, MethodType type)
            throws ReflectiveOperationException {
        InlineCacheSite site = new InlineCacheSite(caller, name, type);
        site.setTarget(MethodHandles.lookup().bind(site, "miss", type));
        return site;
    }

    private final MethodHandles.Lookup caller;
    private final String name;

    private InlineCacheSite(MethodHandles.Lookup caller, String name, MethodType type) {
        super(type);
        this.caller = caller;
        this.name = name;
    }

    private boolean miss(Object receiver, Object other) throws Throwable {
        Class<?> seen = receiver.getClass();
        MethodHandle method = caller.findVirtual(seen, name, type().dropParameterTypes(0, 1)).asType(type());
        MethodType testType = MethodType.methodType(boolean.class, Class.class, Object.class);
        MethodHandle test = MethodHandles.lookup().findStatic(InlineCacheSite.class, "hasClass", testType);
        setTarget(MethodHandles.guardWithTest(test.bindTo(seen), method, getTarget()));
        return (boolean) method.invokeExact(receiver, other);
    }

    private static boolean hasClass(Class<?> expected, Object receiver) {
        return receiver.getClass() == expected;
    }
}
