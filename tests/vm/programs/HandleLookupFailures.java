import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandles;

/** The VM's resolution errors reach a Lookup's caller as the right checked exception. */
public class HandleLookupFailures {
    static final int FIXED = Integer.parseInt("1");
    int instanceField;

    static Object find(int which) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> self = HandleLookupFailures.class;
        return switch (which) {
            case 0 -> lookup.findVirtual(String.class, "absent", methodType(void.class));
            case 1 -> lookup.findVirtual(String.class, "length", methodType(long.class));
            case 2 -> lookup.findStatic(String.class, "length", methodType(int.class));
            case 3 -> lookup.findVirtual(String.class, "valueOf", methodType(String.class, int.class));
            case 4 -> lookup.findConstructor(self, methodType(void.class, int.class));
            case 5 -> lookup.findConstructor(Math.class, methodType(void.class));
            case 6 -> lookup.findGetter(self, "instanceField", long.class);
            case 7 -> lookup.findStaticGetter(self, "instanceField", int.class);
            case 8 -> lookup.findGetter(String.class, "value", byte[].class);
            case 9 -> lookup.findStaticSetter(self, "FIXED", int.class);
            case 10 -> MethodHandles.publicLookup().findGetter(self, "instanceField", int.class);
            case 11 -> lookup.findVirtual(Runnable.class, "hashCode", methodType(int.class));
            default -> lookup.findVirtual(int[].class, "clone", methodType(Object.class));
        };
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 12; which++) {
            try {
                System.out.println(which + " " + find(which));
            } catch (ReflectiveOperationException e) {
                System.out.println(which + " " + e.getClass());
            }
        }
    }
}
