import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;

/** Adapters that bind, reorder, filter, spread and collect arguments. */
public class HandleCombinators {
    static String pair(Object left, Object right) {
        return "(" + left + " " + right + ")";
    }

    public static void main(String[] args) throws Throwable {
        MethodHandle pair = lookup()
            .findStatic(HandleCombinators.class, "pair", methodType(String.class, Object.class, Object.class))
            .asType(methodType(Object.class, Object.class, Object.class));
        MethodHandle tagged = pair.bindTo("tag");
        MethodHandle[] binary = {
            permuteArguments(pair, pair.type(), 1, 0),
            dropArguments(insertArguments(pair, 1, "last"), 0, Object.class),
            filterArguments(pair, 1, tagged),
            filterReturnValue(pair, tagged),
            foldArguments(dropArguments(pair, 1, Object.class), pair),
            exactInvoker(pair.type()).bindTo(pair),
            pair.asSpreader(Object[].class, 2).asCollector(Object[].class, 2),
        };
        for (MethodHandle handle : binary) System.out.println((Object) handle.invokeExact((Object) "a", (Object) "b"));
        System.out.println(pair.invokeWithArguments(1, 2L));
        System.out.println((long) constant(long.class, 1L << 40).invokeExact());
        MethodHandle narrowing = explicitCastArguments(identity(int.class), methodType(byte.class, int.class));
        System.out.println((byte) narrowing.invokeExact(0x1ff));

        // Past the call at which a handle gets a LambdaForm of its own.
        int length = 0;
        for (int i = 0; i < 200; i++) length += ((Object) binary[2].invokeExact((Object) i, (Object) "")).hashCode();
        System.out.println(length);
    }
}
