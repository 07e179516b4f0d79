package indybench.jmh;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.openjdk.jmh.generators.core.BenchmarkGenerator;
import org.openjdk.jmh.generators.core.FileSystemDestination;
import org.openjdk.jmh.generators.reflection.RFGeneratorSource;

/**
 * Runs JMH's generator on compiled classes, one at a time, so that a class it refuses stops no other.
 *
 * <p>Takes a folder, then class names. Fills {@code sources/} and {@code resources/} there, and puts
 * the reason for each refusal in {@code refused/}, under the class's position among the names.
 */
public final class Generate {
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
        generator.complete(new RFGeneratorSource(), new FileSystemDestination(resources, sources));
    }

    private static String generate(BenchmarkGenerator generator, String name, FileSystemDestination out) {
        try {
            var source = new RFGeneratorSource();
            source.processClasses(Class.forName(name, false, Generate.class.getClassLoader()));
            generator.generate(source, out);
            return out.getErrors().stream().map(Object::toString).collect(Collectors.joining("\n"));
        } catch (ClassNotFoundException | LinkageError error) {
            return error.toString();
        }
    }
}
