// Not with a collection at every allocation: it starts three file systems.
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;

/** A multi-release jar with a service in it, written through the zip file system, and the JDK's own image. */
public class ServiceJars {
    public static class Provider implements Runnable {
        public void run() {
            System.out.println("provided");
        }
    }

    static void write(FileSystem jar, String name, String text) throws Exception {
        Files.createDirectories(jar.getPath(name).getParent());
        Files.writeString(jar.getPath(name), text);
    }

    public static void main(String[] args) throws Exception {
        Path path = Path.of("services.jar");
        try (FileSystem jar = FileSystems.newFileSystem(path, Map.of("create", "true"))) {
            write(jar, "/META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMulti-Release: true\n");
            write(jar, "/META-INF/services/java.lang.Runnable", Provider.class.getName());
            write(jar, "/which.txt", "base");
            for (int release : new int[] {11, 21, 25, 99}) {
                write(jar, "/META-INF/versions/" + release + "/which.txt", "for " + release);
            }
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {path.toUri().toURL()})) {
            ServiceLoader.load(Runnable.class, loader).forEach(Runnable::run);
            System.out.println(new String(loader.getResourceAsStream("which.txt").readAllBytes()));
        }
        System.out.println(Object.class.getResource("Object.class"));
        System.out.println(Files.size(Path.of(URI.create("jrt:/java.base/java/lang/Object.class"))));
    }
}
