import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.WrongMethodTypeException;

/** A method handle of each reference kind, with exact and converting invocation. */
public class DirectHandles {
    interface Greeter {
        default String greet() { return "default"; }
    }

    static class Base implements Greeter {
        long wide;

        String name() { return "base"; }
    }

    static class Derived extends Base {
        static Object shared;

        Derived(long wide) { this.wide = wide; }
        @Override String name() { return "derived"; }
        private String secret() { return "secret"; }
        static MethodHandles.Lookup lookup() { return MethodHandles.lookup(); }
    }

    static class Lazy {
        static { System.out.println("Lazy initialised"); }
        static double mix(int a, long b, double c) { return a / b + c; }
    }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = Derived.lookup();
        var text = methodType(String.class);
        Derived object = (Derived) lookup.findConstructor(Derived.class, methodType(void.class, long.class))
            .invokeExact(1L << 40);
        MethodHandle virtual = lookup.findVirtual(Base.class, "name", text);
        System.out.println((String) virtual.invokeExact((Base) object) + " " + lookup.revealDirect(virtual));
        System.out.println((String) lookup.findSpecial(Base.class, "name", text, Derived.class).invokeExact(object));
        System.out.println((String) lookup.findVirtual(Derived.class, "secret", text).invokeExact(object));
        System.out.println((String) lookup.findVirtual(Greeter.class, "greet", text).invokeExact((Greeter) object));
        System.out.println((String) lookup.findVirtual(Derived.class, "greet", text).invokeExact(object));

        System.out.println((long) lookup.findGetter(Derived.class, "wide", long.class).invokeExact(object));
        lookup.findSetter(Base.class, "wide", long.class).invokeExact((Base) object, -2L);
        lookup.findStaticSetter(Derived.class, "shared", Object.class).invokeExact((Object) object.wide);
        System.out.println((Object) lookup.findStaticGetter(Derived.class, "shared", Object.class).invokeExact());

        MethodHandle mix =
            lookup.findStatic(Lazy.class, "mix", methodType(double.class, int.class, long.class, double.class));
        System.out.println(mix);
        System.out.println((double) mix.invokeExact(9, 2L, 0.5));
        System.out.println(mix.invoke((byte) 9, (Object) 3, 0.25f));
        try {
            mix.invokeExact(9, 2, 0.5);
        } catch (WrongMethodTypeException e) {
            System.out.println(e.getClass());
        }
        try {
            double never = (double) mix.invokeExact(1, 0L, 0d);
        } catch (ArithmeticException e) {
            e.printStackTrace(System.out);
        }
        try {
            String never = (String) virtual.invokeExact((Base) null);
        } catch (NullPointerException e) {
            System.out.println(e.getClass());
        }
    }
}
