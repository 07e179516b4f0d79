import java.io.IOException;
import java.lang.reflect.*;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Dynamic proxies: boxing, default methods, Object's methods and exceptions. */
public class Proxies {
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

    interface Service {
        long mix(byte b, char c, double d, String[] rest);
        Object fail(Throwable thrown) throws IOException;
        int wrong(Object result);
        default String twice(String text) { return text + mix((byte) 1, 'c', 2, null) + text; }
    }

    static Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
        if (method.isDefault()) return InvocationHandler.invokeDefault(proxy, method, arguments);
        return switch (method.getName()) {
            case "mix" -> (long) Arrays.deepHashCode(arguments);
            case "fail" -> throw (Throwable) arguments[0];
            case "wrong" -> arguments[0];
            case "applyAsInt" -> (int) arguments[0] - (int) arguments[1];
            case "hashCode" -> 42;
            default -> method.toString();
        };
    }

    public static void main(String[] args) {
        Class<?>[] interfaces = {Service.class, IntBinaryOperator.class};
        Service service = (Service) Proxy.newProxyInstance(Proxies.class.getClassLoader(), interfaces, Proxies::handle);
        show("primitives", () -> service.mix((byte) -1, 'x', 0.5, new String[] {"a"}));
        show("second interface", () -> ((IntBinaryOperator) service).applyAsInt(5, 7));
        show("default", () -> service.twice("-"));
        show("Object's", () -> service + " " + service.hashCode());
        show("declared", () -> service.fail(new IOException("declared")));
        show("undeclared", () -> service.fail(new InterruptedException("undeclared")));
        show("wrong type", () -> service.wrong("text"));
        show("null for int", () -> service.wrong(null));
        show("class", () -> Proxy.isProxyClass(service.getClass()) + " " + service.getClass().getSuperclass());
        Object boot = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, Proxies::handle);
        show("dynamic module", () -> boot.getClass().getModule().isNamed() + " " + boot);
    }
}
