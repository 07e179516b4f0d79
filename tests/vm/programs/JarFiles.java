import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.*;
import java.util.function.Supplier;
import java.util.jar.*;

/** Writes a jar, then reads it as a JarFile, through a class loader and as a file system. */
public class JarFiles {
    public static class Packed implements Supplier<String> {
        public String get() {
            return getClass().getPackage() + " from " + getClass().getClassLoader().getName();
        }
    }

    static void write(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                var in = JarFiles.class.getResourceAsStream("JarFiles$Packed.class")) {
            out.putNextEntry(new JarEntry("JarFiles$Packed.class"));
            in.transferTo(out);
            out.putNextEntry(new JarEntry("data/text"));
            out.write("line\n".repeat(5000).getBytes());
        }
    }

    public static void main(String[] args) throws Exception {
        Path jar = Files.createTempFile("packed", ".jar");
        write(jar);
        try (var file = new JarFile(jar.toFile())) {
            System.out.println(file.stream().toList() + " " + file.getManifest().getMainAttributes().entrySet());
            System.out.println(file.getEntry("data/text").getCrc());
        }
        try (var loader = new URLClassLoader("jar", new URL[] {jar.toUri().toURL()}, null)) {
            Class<?> packed = loader.loadClass("JarFiles$Packed");
            System.out.println(((Supplier<?>) packed.getConstructor().newInstance()).get());
            System.out.println(packed.getProtectionDomain().getCodeSource().getLocation().equals(loader.getURLs()[0]));
            System.out.println(loader.getResourceAsStream("data/text").readAllBytes().length);
        }
        try (var archive = FileSystems.newFileSystem(jar)) {
            System.out.println(Files.readAllLines(archive.getPath("data/text")).size());
        }
        Files.writeString(jar, "not a zip file");
        try {
            new JarFile(jar.toFile()).close();
        } catch (IOException e) {
            System.out.println(e);
        }
        Files.delete(jar);
        System.out.println(Object.class.getResourceAsStream("Object.class").readAllBytes().length);
    }
}
