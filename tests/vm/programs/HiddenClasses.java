import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;
import java.util.function.Supplier;

/** Hidden classes: self-reference, nest membership, class data, and absence from traces and loaders. */
public class HiddenClasses {
    private static String secret = "the host's secret";

    static class Template implements Supplier<String> {
        static int instances;
        final int number = ++instances;

        static {
            System.out.println("initialised");
        }

        @Override
        public String get() {
            String caller = new Throwable().getStackTrace()[0].getMethodName();
            return new Template().number + " " + (Template.class == getClass()) + " " + caller + " " + secret;
        }
    }

    static void use(Lookup hidden) throws Throwable {
        Class<?> type = hidden.lookupClass();
        System.out.println(type.isHidden() + " " + type.getName().startsWith("HiddenClasses$Template/") + " "
            + type.getCanonicalName() + " " + (type.getNestHost() == HiddenClasses.class) + " "
            + MethodHandles.classData(hidden, "_", String.class));
        Supplier<?> instance = (Supplier<?>) hidden.findConstructor(type, MethodType.methodType(void.class)).invoke();
        try {
            System.out.println(instance.get());
        } catch (IllegalAccessError e) {
            System.out.println(e.getClass());
        }
        try {
            Class.forName(type.getName());
        } catch (ClassNotFoundException e) {
            System.out.println(e.getClass());
        }
    }

    public static void main(String[] args) throws Throwable {
        byte[] bytes = ClassLoader.getSystemResourceAsStream("HiddenClasses$Template.class").readAllBytes();
        Lookup lookup = MethodHandles.lookup();
        use(lookup.defineHiddenClass(bytes, true, ClassOption.NESTMATE));
        use(lookup.defineHiddenClassWithClassData(bytes, "class data", false, ClassOption.NESTMATE));
        use(lookup.defineHiddenClass(bytes, false, ClassOption.STRONG));
        System.out.println(new Template().get());
    }
}
