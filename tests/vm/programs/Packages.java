import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Objects;

/** The boot loader's packages, once it has also defined a class that is in no module of the JDK. */
public class Packages {
    public static void main(String[] args) {
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, values) -> null);
        Package[] packages = Package.getPackages();
        System.out.println(proxy.getClass().getClassLoader() + " " + Arrays.stream(packages).allMatch(Objects::nonNull));
        System.out.println(Arrays.asList(packages).contains(String.class.getPackage()));
        System.out.println(String.class.getPackage().isSealed() + " " + Packages.class.getPackage());
    }
}
