import java.lang.reflect.*;
import java.util.Arrays;

/** Method.invoke, Constructor.newInstance and reflect.Array: conversions, dispatch and errors. */
public class ReflectiveCalls {
    interface Action {
        Object run() throws Throwable;
    }

    static void show(String label, Action action) {
        Object outcome;
        try {
            outcome = action.run();
        } catch (Throwable e) {
            outcome = e.getCause() == null ? e : e + " from " + e.getCause();
        }
        System.out.println(label + ": " + Arrays.deepToString(new Object[] {outcome}));
    }

    interface Greeter {
        default String greet() { return "default"; }
    }

    abstract static class Base implements Greeter {
        abstract String name();
        private String secret() { return "base secret"; }
    }

    static class Derived extends Base {
        Derived() {}
        Derived(long value) { throw new IllegalStateException("constructed with " + value); }
        String name() { return "derived"; }
        String secret() { return "derived secret"; }
    }

    static class Broken {
        static int value = Integer.parseInt("broken");
        static void run() {}
    }

    static boolean same(boolean value) { return value; }
    static byte same(byte value) { return value; }
    static char same(char value) { return value; }
    static short same(short value) { return value; }
    static int same(int value) { return value; }
    static long same(long value) { return value; }
    static float same(float value) { return value; }
    static double same(double value) { return value; }
    static Number same(Number value) { return value; }

    static final Class<?>[] TYPES = {
        boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, Number.class
    };
    /** The long is one that becomes the wrong float if it is rounded to a double first. */
    static final Object[] VALUES = {
        true, (byte) -1, 'c', (short) -300, 16_777_217, -(1L << 60) - (1L << 36) - 1, 0.1f, 0.1, "text", null
    };

    static void conversions() throws Exception {
        for (Class<?> type : TYPES) {
            Method same = ReflectiveCalls.class.getDeclaredMethod("same", type);
            Object array = Array.newInstance(type, 1);
            for (Object value : VALUES) {
                show(type + " from " + value, () -> same.invoke(null, value));
                show("  stored", () -> { Array.set(array, 0, value); return Array.get(array, 0); });
            }
            show("  as boolean", () -> Array.getBoolean(array, 0));
            show("  as int", () -> Array.getInt(array, 0));
            show("  as float", () -> Array.getFloat(array, 0));
            show("  set char", () -> { Array.setChar(array, 0, 'x'); return array; });
            show("  set long", () -> { Array.setLong(array, 0, 7); return array; });
            show("  outside", () -> Array.get(array, 1));
            show("  set outside", () -> { Array.set(array, -1, "text"); return array; });
        }
    }

    public static void main(String[] args) throws Exception {
        conversions();
        Method name = Base.class.getDeclaredMethod("name"), run = Broken.class.getDeclaredMethod("run");
        show("virtual", () -> name.invoke(new Derived()));
        show("private", () -> Base.class.getDeclaredMethod("secret").invoke(new Derived()));
        show("default", () -> Greeter.class.getMethod("greet").invoke(new Derived()));
        show("on an array", () -> Object.class.getMethod("getClass").invoke(new int[0]));
        show("void", () -> Thread.class.getMethod("yield").invoke("ignored"));
        show("null receiver", () -> name.invoke(null));
        show("wrong receiver", () -> name.invoke("text"));
        show("too many", () -> name.invoke(new Derived(), 1));
        show("initialiser fails", () -> run.invoke(null));
        show("constructor throws", () -> Derived.class.getDeclaredConstructor(long.class).newInstance('a'));
        show("too few", () -> Derived.class.getDeclaredConstructor(long.class).newInstance());
        show("abstract", () -> Base.class.getDeclaredConstructor().newInstance());

        Method same = ReflectiveCalls.class.getDeclaredMethod("same", short.class);
        for (int i = 0; i < 18; i++) show("cached box " + i, () -> same.invoke(null, (short) 1) == Short.valueOf((short) 1));

        show("not an array", () -> Array.get("text", 0));
        show("null array", () -> Array.getInt(null, 0));
        show("dimensions", () -> Array.newInstance(int[].class, 2, 1));
        show("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        show("negative", () -> Array.newInstance(int.class, 0, -4));
        show("of void", () -> Array.newInstance(void.class, 1, 1));
        show("too deep", () -> Array.newInstance(int[].class, new int[255]));
    }
}
