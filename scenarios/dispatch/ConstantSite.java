package dispatch;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Call sites linked once and for all, to the method of that name in the first argument's declared type. */
final class ConstantSite {
    private ConstantSite() {}

    @InvokeDynamic
    static native int applyAsInt(Adder receiver, int a, int b);

    @InvokeDynamic
    static native boolean lessThan(Quantity receiver, Object other);

    static CallSite bootstrap(MethodHandles.Lookup caller, String name, MethodType type)
            throws ReflectiveOperationException {
        MethodHandle target = caller.findVirtual(type.parameterType(0), name, type.dropParameterTypes(0, 1));
        return new ConstantCallSite(target);
    }
}
