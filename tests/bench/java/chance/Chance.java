package chance;

import java.io.*;
import java.net.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.security.SecureRandom;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;
import java.util.zip.*;
import org.openjdk.jmh.annotations.*;

/** Benchmarks whose counts show any leak from the host, or from what ran before. */
@State(Scope.Thread)
public class Chance {
    enum Colour { RED, GREEN, BLUE }

    static final class Late {}

    int calls;

    @Setup
    public void prepare() {
        for (int i = Integer.parseInt(System.getProperty("extra.work", "0")); i > 0; i--) {
            calls += (new byte[100].hashCode() + System.nanoTime()) & 0;
        }
    }

    @Benchmark public Object identityHash() { return new byte[new Object().hashCode() & 1023]; }
    @Benchmark public Object classHash() { return new byte[(Late.class.hashCode() ^ Colour.BLUE.hashCode()) & 1023]; }
    @Benchmark public Object unseededRandom() { return new byte[new Random().nextInt(1000)]; }
    @Benchmark public Object threadLocalRandom() { return new byte[ThreadLocalRandom.current().nextInt(1000)]; }
    @Benchmark public Object saltedOrder() { return Set.of("a", "bbbbbbbbbb", "cccccccccccccccccccc").iterator().next().repeat(9); }
    @Benchmark public Object locale() { return String.format("%,.2f %s", 1234.5, "title".toUpperCase()); }
    @Benchmark public Object timeZone() { return ZonedDateTime.now().toString(); }
    @Benchmark public Object environment() { return System.getenv().toString(); }
    @Benchmark public Object lambda() { return Stream.of(1, 2, 3).map(n -> n + calls + "").toList(); }

    @Benchmark
    public Object entropy() throws Exception {
        return new byte[(new SecureRandom().nextInt() ^ SecureRandom.getInstance("SHA1PRNG").nextInt()) & 1023];
    }

    /** Another process would draw the same names. */
    @Benchmark public Object fileLeftBehind() throws IOException { return Files.createTempFile("chance", null); }

    /** Uses what the class loader uses to read jars and folders, and so may find loaded already. */
    @Benchmark
    public Object likeAClassLoader() throws Exception {
        byte[] encoded = URLEncoder.encode("한 글", StandardCharsets.UTF_8).getBytes();
        Object decoded = StandardCharsets.UTF_8.newDecoder().decode(java.nio.ByteBuffer.wrap(encoded));
        Object manifest = new java.util.jar.Manifest(new ByteArrayInputStream("A: b\n\nName: c\nD: e\n".getBytes()));
        return List.of(decoded, manifest, new URL("file:/a%20b"), new FileInputStream(FileDescriptor.in), new ZipEntry("e"));
    }

    @Benchmark
    public Object threads() throws InterruptedException {
        Queue<Integer> queue = new ConcurrentLinkedQueue<>();
        Thread other = new Thread(() -> queue.add(1000));
        other.start();
        other.join();
        return queue;
    }
}
