import java.io.IOException;
import java.util.Set;

/** Two loaders cannot pass off one class as its namesake (JVMS 5.3.4). */
public class LoaderConstraints extends ClassLoader {
    public static class Value {}

    public static class Library {
        public static Value shared;

        public static Value make() {
            return null;
        }

        public void take(Value value) {}
    }

    public interface Taker {
        void take(Value value);
    }

    public static class Calls {
        static { Library.make(); }
    }

    public static class Reads {
        static { Object value = Library.shared; }
    }

    public static class Overrides extends Library {
        public void take(Value value) {}
    }

    public static class Implements implements Taker {
        public void take(Value value) {}
    }

    static final String VALUE = Value.class.getName();

    final Set<String> own;

    LoaderConstraints(String... own) {
        this.own = Set.of(own);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!own.contains(name)) return super.loadClass(name, resolve);
        try (var stream = getResourceAsStream(name + ".class")) {
            byte[] bytes = stream.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    static void load(ClassLoader loader, String... names) throws ClassNotFoundException {
        for (String name : names) {
            try {
                System.out.println(Class.forName(name, true, loader));
            } catch (LinkageError e) {
                System.out.println(name + ": " + e.getClass() + " " + e.getMessage().startsWith("loader constraint"));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        for (String simpleName : new String[] {"Calls", "Reads", "Overrides", "Implements"}) {
            String name = "LoaderConstraints$" + simpleName;
            load(new LoaderConstraints(name), VALUE, name);
            load(new LoaderConstraints(name, VALUE), VALUE, name);
            load(new LoaderConstraints(name, VALUE), name, VALUE);
        }
    }
}
