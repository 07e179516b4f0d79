package indybench.jmh;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
 * {@code misnamed} lists the benchmarks that Java source cannot spell: {@code pkg.Class.benchmark}, then
 * the word at fault, each with a NUL after it.
 */
public final class Generate {
    private static final Map<String, String> MISNAMED = new TreeMap<>();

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
        var misnamed = new StringBuilder();
        MISNAMED.forEach((benchmark, word) -> misnamed.append(benchmark + "\0" + word + "\0"));
        Files.writeString(folder.resolve("misnamed"), misnamed);
        generator.complete(new RFGeneratorSource(), new FileSystemDestination(resources, sources));
    }

    private static String generate(BenchmarkGenerator generator, String name, FileSystemDestination out) {
        try {
            var source = new RFGeneratorSource() {
                @Override
                public Collection<ClassInfo> getClasses() {
                    super.getClasses().forEach(each -> noteMisnamed(each, name));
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

    private static void noteMisnamed(ClassInfo info, String owner) {
        for (; info != null; info = info.getSuperClass()) {
            for (MethodInfo method : info.getMethods()) {
                for (String word : List.of(method.getName(), benchmarkOf(method))) {
                    if (method.getAnnotation(Benchmark.class) != null && !SourceVersion.isName(word)) {
                        MISNAMED.putIfAbsent(owner + "." + benchmarkOf(method), word);
                    }
                }
            }
        }
    }

    /** A group goes as a whole, since it would be another benchmark without one of its methods. */
    private static boolean keep(MethodInfo method, String owner) {
        return method.getAnnotation(Benchmark.class) == null
                || !MISNAMED.containsKey(owner + "." + benchmarkOf(method));
    }

    private static String benchmarkOf(MethodInfo method) {
        Group group = method.getAnnotation(Group.class);
        return group == null ? method.getName() : group.value();
    }
}
