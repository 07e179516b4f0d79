import java.io.*;
import java.lang.invoke.*;
import java.lang.management.ManagementFactory;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.file.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;
import java.util.zip.*;

/**
 * Each public method but `main` is an operation in which the VM or a native allocates, unseen by bytecode.
 * On HotSpot, `main` prints the bytes that a run of each allocates once it is warm.
 */
public class Operations {
    record Point(int x, String label) {}

    static Object text = "text", nothing;
    static int zero;
    static int[] numbers = {1, 2, 3};
    static Path file = Path.of(System.getProperty("java.home"), "release");
    static Method sum;
    static MethodHandle handle;

    static int sum(int a, int b) { return a + b; }

    static Object attempt(Callable<?> action) {
        try {
            return action.call();
        } catch (Exception e) {
            return e;
        }
    }

    static Object deep(int depth) { return depth == 0 ? new Error() : deep(depth - 1); }

    public static Object exception() { return new Error(); }
    public static Object deepException() { return deep(40); }
    public static Object nullPointer() { return ((Exception) attempt(() -> nothing.hashCode())).getMessage(); }
    public static Object division() { return attempt(() -> 1 / zero); }
    public static Object index() { return attempt(() -> numbers[5]); }
    public static Object cast() { return attempt(() -> (Integer) text); }
    public static Object store() { return attempt(() -> ((Object[]) new Integer[1])[0] = text); }
    public static Object copy() { return attempt(() -> Arrays.copyOfRange(numbers, -1, 2)); }
    public static Object absentClass() { return attempt(() -> Class.forName("Absent", false, null)); }
    public static Object absentField() { return attempt(() -> MethodHandles.lookup().findGetter(Point.class, "y", int.class)); }
    public static Object absentMethod() { return attempt(() -> MethodHandles.lookup().findStatic(Point.class, "y", handle.type())); }
    public static Object absentFile() { return attempt(() -> new FileInputStream("/absent")); }
    public static Object absentPath() { return attempt(() -> Files.size(Path.of("/absent"))); }

    public static Object firstFrame() { return StackWalker.getInstance().walk(Stream::findFirst).get().toString(); }
    public static Object callerClass() { return attempt(() -> StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass()); }

    public static Object arrays() { return new int[2][3].clone(); }
    public static Object arrayElement() { return Array.get(numbers, 0); }
    public static Object reflection() throws Exception { return sum.invoke(null, 1000, 2000); }
    public static Object members() { return List.of(Point.class.getDeclaredMethods(), Point.class.getRecordComponents()); }
    public static Object nesting() { return Arrays.asList(Point.class.getEnclosingClass(), Point.class.getNestMembers(), Operations.class.getDeclaredClasses()); }
    public static Object lookup() throws Exception { return MethodHandles.lookup().findStatic(Operations.class, "sum", handle.type()); }
    public static Object invokeHandle() throws Throwable { return handle.invoke(1000, (Object) 2000); }
    public static Object callSite() { return new ConstantCallSite(handle); }
    public static Object record() { return new Point(1, "a").toString() + zero + text; }

    public static Object thread() { return new Thread(null, null, "name", 0, false); }
    public static Object reference() { return new WeakReference<>(text).refersTo(null); }
    public static Object maths() { return Math.pow(2.5, 1.5) + Math.sin(1e9) + Math.tanh(0.5) + Math.cbrt(5) + StrictMath.cos(1e9); }
    public static Object stream() { return Stream.of("a", "bb").collect(Collectors.groupingBy(String::length)); }
    public static Object format() { return String.format("%s %.2f", LocalDate.EPOCH, 1.5); }
    public static Object future() { return CompletableFuture.completedFuture(1).thenApply(x -> x + 1000).join(); }
    public static Object directBuffer() { return ByteBuffer.allocateDirect(8).putLong(1); }
    public static Object readFile() throws Exception { return Files.readAllBytes(file); }
    public static Object readStream() throws Exception { try (var in = new FileInputStream(file.toFile())) { return in.readAllBytes(); } }
    public static Object listFolder() { return file.getParent().toFile().list(); }
    public static Object compress() throws Exception { try (var out = new GZIPOutputStream(new ByteArrayOutputStream())) { return out; } }

    public static Object serialise() throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(new ArrayList<>(List.of(1, "a")));
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    static {
        try {
            sum = Operations.class.getDeclaredMethod("sum", int.class, int.class);
            handle = MethodHandles.lookup().unreflect(sum);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    /** Takes the numbers of runs to warm up with and to measure. */
    public static void main(String[] args) throws Throwable {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (Method method : Operations.class.getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers()) && method.getParameterCount() == 0) {
                MethodHandle operation = MethodHandles.lookup().unreflect(method);
                long bytes = 0;
                for (String runs : args) {
                    int count = Integer.parseInt(runs);
                    long before = threads.getCurrentThreadAllocatedBytes();
                    for (int run = 0; run < count; run++) {
                        Object unused = (Object) operation.invokeExact();
                    }
                    bytes = threads.getCurrentThreadAllocatedBytes() - before;
                }
                System.out.println(method.getName() + " " + bytes);
            }
        }
    }
}
