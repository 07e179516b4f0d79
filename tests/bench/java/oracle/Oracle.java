package oracle;

import java.io.File;
import java.io.InputStream;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;
import sun.misc.Unsafe;

/**
 * Asks HotSpot what benchmarks allocate. Reads a line for each, with tabs between the class, the method, the
 * warm-up and measured invocations and any NAME=VALUE, and prints the bytes of the measured invocations.
 */
public final class Oracle {
    public static void main(String[] arguments) throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            classPath.add(new File(entry).toURI().toURL());
        }
        for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
            // A loader of its own gives each benchmark fresh statics, as a fork does. Clojure is too slow to
            // load that often, so the classes written for its namespaces share one.
            String[] words = lines.nextLine().split("\t");
            ClassLoader loader = words[0].endsWith("__jmh")
                    ? Oracle.class.getClassLoader()
                    : new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            Method measure = loader.loadClass("oracle.Oracle").getMethod("measure", String[].class);
            Thread.currentThread().setContextClassLoader(loader); // for ServiceLoader
            System.gc();
            System.out.println(measure.invoke(null, (Object) words));
        }
    }

    public static long measure(String[] words) throws Throwable {
        Class<?> cls = Class.forName(words[0]);
        Method method = Arrays.stream(cls.getMethods()).filter(m -> m.getName().equals(words[1])).findAny().get();
        List<String> params = List.of(words).subList(4, words.length);
        List<Object> arguments = new ArrayList<>(List.of(state(cls, params)));
        for (Class<?> type : method.getParameterTypes()) {
            arguments.add(type == Blackhole.class ? blackhole() : state(type, params));
        }

        // A lambda class calls the method directly and drops its result unboxed, so it allocates nothing.
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle target = lookup.unreflect(method);
        MethodType nothing = MethodType.methodType(void.class);
        Object operation = LambdaMetafactory
                .metafactory(lookup, "run", target.type().changeReturnType(Runnable.class), nothing, target, nothing)
                .getTarget()
                .invokeWithArguments(arguments);

        // Stack traces leave out hidden classes, so the benchmark is the only frame below, as on our VM.
        long[] result = {-1};
        try (InputStream file = Oracle.class.getResourceAsStream("Driver.class")) {
            Thread driver = (Thread) lookup.defineHiddenClass(file.readAllBytes(), true)
                    .lookupClass()
                    .getDeclaredConstructors()[0]
                    .newInstance(operation, Integer.valueOf(words[2]), Integer.valueOf(words[3]), result);
            driver.start();
            driver.join();
        }
        return result[0];
    }

    private static Object state(Class<?> cls, List<String> params) throws Exception {
        Object state = cls.getConstructor().newInstance();
        for (Field field : cls.getDeclaredFields()) {
            for (String param : params) {
                if (field.isAnnotationPresent(Param.class) && param.startsWith(field.getName() + "=")) {
                    String text = param.split("=", 2)[1];
                    Class<?> box = MethodType.methodType(field.getType()).wrap().returnType();
                    field.setAccessible(true);
                    field.set(state, box == String.class ? text : box.getMethod("valueOf", String.class).invoke(null, text));
                }
            }
        }
        Method[] methods = cls.getMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            Setup setup = method.getAnnotation(Setup.class);
            if (setup != null) {
                if (setup.value() != Level.Trial) {
                    throw new UnsupportedOperationException("the oracle runs only Level.Trial fixtures");
                }
                method.invoke(state);
            }
        }
        return state;
    }

    private static Object blackhole() throws Exception {
        System.setProperty("compilerBlackholesEnabled", "true"); // which makes `consume` empty
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return ((Unsafe) field.get(null)).allocateInstance(Blackhole.class);
    }
}

final class Driver extends Thread {
    private final Runnable operation;
    private final int warmup;
    private final int measured;
    private final long[] result;

    Driver(Runnable operation, int warmup, int measured, long[] result) {
        super("main");
        this.operation = operation;
        this.warmup = warmup;
        this.measured = measured;
        this.result = result;
    }

    @Override
    public void run() {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < warmup; i++) {
            operation.run();
        }
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < measured; i++) {
            operation.run();
        }
        result[0] = threads.getCurrentThreadAllocatedBytes() - before;
    }
}
