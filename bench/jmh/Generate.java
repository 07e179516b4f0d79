package indybench.jmh;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.generators.core.BenchmarkGenerator;
import org.openjdk.jmh.generators.core.ClassInfo;
import org.openjdk.jmh.generators.core.FileSystemDestination;
import org.openjdk.jmh.generators.core.MethodInfo;
import org.openjdk.jmh.generators.reflection.RFGeneratorSource;

/**
 * Runs JMH's generator on compiled classes, one at a time, so that a class it refuses stops no other.
 *
 * <p>Takes a folder, then class names. Fills {@code sources/} and {@code resources/} there, and puts
 * the reason for each refusal in {@code refused/}, under the class's position among the names.
 * {@code misnamed} lists, as {@code pkg.Class.method}, the benchmarks that Java source cannot call.
 */
public final class Generate {
    private static final Set<String> MISNAMED = new TreeSet<>();

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        File sources = Files.createDirectory(folder.resolve("sources")).toFile();
        File resources = Files.createDirectory(folder.resolve("resources")).toFile();
        Path refused = Files.createDirectory(folder.resolve("refused"));

        var generator = new BenchmarkGenerator();
        for (int i = 1; i < arguments.length; i++) {
            String reason = generate(generator, arguments[i], new FileSystemDestination(resources, sources));
            if (!reason.isEmpty()) {
                Files.writeString(refused.resolve(String.valueOf(i - 1)), reason);
            }
        }
        Files.write(folder.resolve("misnamed"), MISNAMED);
        generator.complete(new RFGeneratorSource(), new FileSystemDestination(resources, sources));
    }

    private static String generate(BenchmarkGenerator generator, String name, FileSystemDestination out) {
        try {
            var source = new RFGeneratorSource() {
                @Override
                public Collection<ClassInfo> getClasses() {
                    return super.getClasses().stream().map(each -> withoutMisnamed(each, name)).toList();
                }
            };
            source.processClasses(Class.forName(name, false, Generate.class.getClassLoader()));
            generator.generate(source, out);
            return out.getErrors().stream().map(Object::toString).collect(Collectors.joining("\n"));
        } catch (ClassNotFoundException | LinkageError error) {
            return error.toString();
        }
    }

    /** For one such method, the generator would refuse the whole class. */
    private static ClassInfo withoutMisnamed(ClassInfo info, String owner) {
        InvocationHandler view = (proxy, method, arguments) -> switch (method.getName()) {
            case "getMethods" -> info.getMethods().stream().filter(each -> keep(each, owner)).toList();
            case "getSuperClass" -> withoutMisnamed(info.getSuperClass(), owner);
            case "equals" -> proxy == arguments[0];
            default -> method.invoke(info, arguments);
        };
        Class<?>[] types = {ClassInfo.class};
        return info == null ? null : (ClassInfo) Proxy.newProxyInstance(types[0].getClassLoader(), types, view);
    }

    /** A group's method stays, since the group would be another benchmark without it. */
    private static boolean keep(MethodInfo method, String owner) {
        boolean alone = method.getAnnotation(Benchmark.class) != null && method.getAnnotation(Group.class) == null;
        if (alone && !SourceVersion.isName(method.getName())) {
            MISNAMED.add(owner + "." + method.getName());
            return false;
        }
        return true;
    }
}
