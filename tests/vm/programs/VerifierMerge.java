import java.io.InputStream;
import java.util.function.Function;

/** Without stack maps, two classes do not merge into another class that only has their superclass's name. */
public class VerifierMerge {
    public static class Base { public long field = 0x4141414141414141L; }
    public static class Left extends Base {}
    public static class Right extends Base {}

    public static class Reader implements Function<Boolean, Object> {
        @Override
        public Object apply(Boolean left) {
            Base either = left ? new Left() : new Right();
            return either.field;
        }
    }

    /** Has a Reader from before Java 6 and, if asked to, a Base that Left and Right do not extend. */
    static class Loader extends ClassLoader {
        Loader(boolean ownsBase) throws Exception {
            if (ownsBase) define("VerifierMerge$Base");
            define("VerifierMerge$Reader");
        }

        void define(String name) throws Exception {
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                bytes[7] = 49;
                defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        for (boolean ownsBase : new boolean[] {false, true}) {
            try {
                Object reader = new Loader(ownsBase).loadClass("VerifierMerge$Reader").getConstructor().newInstance();
                System.out.println(((Function<Boolean, Object>) reader).apply(true));
            } catch (VerifyError e) {
                System.out.println("refused");
            }
        }
    }
}
