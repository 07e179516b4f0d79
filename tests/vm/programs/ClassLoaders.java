import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;

/** A class is its name and its loader; resolution calls the defining loader, lazily and once. */
public class ClassLoaders {
    public static class Plugin implements Supplier<Object> {
        static int calls;

        @Override
        public Object get() {
            return ++calls == 1 ? "first call" : new Helper();
        }
    }

    public static class Helper {}

    /** Defines its own copy of the nested classes. */
    static class Isolating extends ClassLoader {
        final boolean refusesHelper;

        Isolating(String name, boolean refusesHelper) {
            super(name, null);
            this.refusesHelper = refusesHelper;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            System.out.println(getName() + " finds " + name);
            System.gc();
            if (refusesHelper && name.endsWith("Helper")) throw new ClassNotFoundException("refused");
            return define(name, name);
        }

        Class<?> define(String name, String file) throws ClassNotFoundException {
            try (InputStream in = getSystemResourceAsStream(file + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        String name = "ClassLoaders$Plugin";
        for (Isolating loader : new Isolating[] {new Isolating("a", false), new Isolating("b", true)}) {
            Class<?> type = Class.forName(name, true, loader);
            Supplier<?> plugin = (Supplier<?>) type.getConstructor().newInstance();
            System.out.println((type == Plugin.class) + " " + (plugin instanceof Plugin) + " " + plugin.get());
            for (int i = 0; i < 2; i++) {
                try {
                    System.out.println(plugin.get().getClass().getClassLoader().getName());
                } catch (NoClassDefFoundError e) {
                    System.out.println(e + " caused by " + e.getCause());
                }
            }
            System.out.println(Class.forName("[[L" + name + ";", false, loader).getClassLoader().getName());
        }
        System.out.println(Plugin.calls);

        Isolating loader = new Isolating("c", false);
        for (String declared : new String[] {"Misnamed", name, name}) {
            try {
                System.out.println(loader.define(declared, name));
            } catch (LinkageError e) {
                System.out.println(e.getClass());
            }
        }
        System.out.println(String.class.getClassLoader() + " " + java.sql.Date.class.getClassLoader().getName());
    }
}
