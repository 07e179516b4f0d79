import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.IntToLongFunction;

/** Defines, links and runs a class in a loader of its own, among the seeds, and says how far it got. */
public class Judge extends ClassLoader {
    static final Map<String, byte[]> seeds = new HashMap<>();

    final String subject;
    final byte[] bytes;

    Judge(String subject, byte[] bytes) {
        super(null);
        this.subject = subject;
        this.bytes = bytes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] found = name.equals(subject) ? bytes : seeds.get(name);
        if (found == null) throw new ClassNotFoundException(name);
        return defineClass(name, found, 0, found.length);
    }

    static void addSeed(String name, byte[] bytes) {
        seeds.put(name, bytes);
    }

    /** A stage, what came of it, and the first line of any error's message, with tabs between. */
    static String judge(String name, byte[] bytes, boolean run) {
        Judge loader = new Judge(name, bytes);
        String stage = "define";
        try {
            Class<?> cls = loader.findClass(name);
            stage = "link";
            cls.getDeclaredFields();
            stage = "run";
            return "run\t" + (run ? run(loader, name) : "") + "\t";
        } catch (Throwable e) {
            if (e instanceof InvocationTargetException) e = e.getCause();
            String message = String.valueOf(e.getMessage()).split("\n", 2)[0].replaceAll("[^ -~]", "?");
            return stage + "\t" + e.getClass().getName() + "\t" + message;
        }
    }

    /** A nested class is run through the class around it. */
    static String run(Judge loader, String name) throws Exception {
        Class<?> outer = loader.loadClass(name.split("\\$")[0]);
        if (!IntToLongFunction.class.isAssignableFrom(outer)) return "";
        var program = (IntToLongFunction) outer.getConstructor().newInstance();
        StringBuilder results = new StringBuilder();
        for (int argument = 0; argument < 6; argument++) {
            try {
                results.append(program.applyAsLong(argument)).append(' ');
            } catch (Throwable e) {
                results.append(e.getClass().getName()).append(' ');
            }
        }
        return results.toString();
    }

    /** For HotSpot. It stops early at a mutant that runs on and on. */
    public static void main(String[] args) throws IOException {
        var watchdog = Executors.newSingleThreadScheduledExecutor();
        var input = new DataInputStream(new BufferedInputStream(System.in));
        for (int left = input.readInt(); left > 0; left--) addSeed(input.readUTF(), input.readNBytes(input.readInt()));
        for (int left = input.readInt(); left > 0; left--) {
            var giveUp = watchdog.schedule(() -> Runtime.getRuntime().halt(0), 10, TimeUnit.SECONDS);
            System.out.println(judge(input.readUTF(), input.readNBytes(input.readInt()), input.readBoolean()));
            giveUp.cancel(false);
        }
        watchdog.shutdownNow();
    }
}
