import java.lang.reflect.*;
import java.util.*;

/** What java.lang.Class tells of members, nesting, records and sealed classes, and Class.forName. */
public class ClassStructure {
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

    sealed interface Shape permits Point, Kind {}

    record Point<T extends Comparable<T>>(int x, List<T> labels) implements Shape {
        Point {}
    }

    enum Kind implements Shape { PLAIN, SPECIAL {} }

    protected abstract class Inner<E extends Exception> extends ArrayList<E> implements Cloneable {
        private transient volatile long[] count;
        static final String NAME = "inner";

        Inner(E first) throws E {}
        public abstract <T> T[] pick(Map<? super T, ?> from, int... at) throws E, java.io.IOException;
        synchronized native void poke();
    }

    static final Object ANONYMOUS = new Object() {};

    static List<String> sorted(Object[] items) {
        return items == null ? null : Arrays.stream(items).map(ClassStructure::describe).sorted().toList();
    }

    static String describe(Object item) {
        if (item instanceof Executable e) return e.toGenericString() + Arrays.toString(e.getParameters()) + e.getModifiers();
        if (item instanceof Field f) return f.toGenericString() + f.getModifiers();
        if (item instanceof RecordComponent c) return c + " " + c.getGenericType() + " " + c.getAccessor();
        return item.toString();
    }

    public static void main(String[] args) {
        class Local {}
        Class<?>[] classes = {
            Shape.class, Point.class, Kind.class, Kind.SPECIAL.getClass(), Inner.class, Local.class, ANONYMOUS.getClass(),
            Inner[][].class, int.class, void.class, Map.Entry.class
        };
        for (Class<?> type : classes) {
            show("names", () -> new String[] {type.toGenericString(), type.getSimpleName(), type.getCanonicalName()});
            show("  supertypes", () -> new Object[] {type.getGenericSuperclass(), type.getInterfaces()});
            show("  inside", () -> new Object[] {type.getDeclaringClass(), type.getEnclosingClass(), type.getEnclosingMethod()});
            show("  nest", () -> type.getNestHost() + " " + sorted(type.getNestMembers()) + type.isNestmateOf(Local.class));
            show("  permits", () -> sorted(type.getPermittedSubclasses()));
            show("  record", () -> type.isRecord() + " " + sorted(type.getRecordComponents()));
            show("  fields", () -> sorted(type.getDeclaredFields()));
            show("  methods", () -> sorted(type.getDeclaredMethods()));
            show("  constructors", () -> sorted(type.getDeclaredConstructors()) + " " + type.getConstructors().length);
            show("  domain", () -> (type.getProtectionDomain() == Local.class.getProtectionDomain()) + " " + type.getSigners());
        }
        show("members", () -> sorted(ClassStructure.class.getDeclaredClasses()));
        show("interned", () -> Inner.class.getDeclaredField("count").getName() == "count" && Kind.class.getName() == "ClassStructure$Kind");
        show("record field", () -> {
            Field x = Point.class.getDeclaredField("x");
            x.setAccessible(true);
            x.setInt(new Point<String>(1, null), 2);
            return x;
        });
        show("package", () -> String.class.getPackage().isSealed() + " " + Arrays.asList(Package.getPackages()).contains(List.class.getPackage()));

        String[] names = {
            "java.util.Map$Entry", "java/lang/String", "java.lang.Missing", "int", "", "[I", "[V", "[", "[[Ljava.lang.String;",
            "[Lno.Such;", "[Ljava.lang.String", "Ljava.lang.String;", "a..b", "a.", "java.sql.Date", "ClassStructure", null
        };
        for (String name : names) {
            show("application " + name, () -> Class.forName(name));
            show("boot " + name, () -> Class.forName(name, false, null));
        }
    }
}
