package ordinary;

import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.math.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.Blackhole;

/** Everyday code, none of it about closures. */
@State(Scope.Thread)
public class Library {
    record Point(int x, long y, String label) {}

    enum Colour { RED, GREEN, BLUE }

    interface Greeter { String greet(String name, int times); }

    static final Pattern MAIL = Pattern.compile("(\\w+)@(\\w+)\\.(com|org)");

    List<String> words = new ArrayList<>(List.of("the quick brown fox jumps over the lazy dog 안녕".split(" ")));
    List<Integer> growing = new ArrayList<>();
    Point point = new Point(3, 1L << 40, "corner");
    Object text = "text";
    int[] three = new int[3];
    int zero, calls;
    String missing;
    Greeter proxy;
    Method length;
    MethodHandle concat;

    @Setup
    public void prepare() throws Exception {
        proxy = (Greeter) Proxy.newProxyInstance(Greeter.class.getClassLoader(), new Class<?>[] {Greeter.class},
                (self, method, arguments) -> method.getName() + Arrays.toString(arguments));
        length = String.class.getMethod("length");
        concat = MethodHandles.lookup().findVirtual(String.class, "concat", MethodType.methodType(String.class, String.class));
    }

    @Benchmark public void nothing() {}

    @Benchmark public Object streamToList() { return words.stream().filter(w -> w.length() > 3).map(String::toUpperCase).sorted().toList(); }
    @Benchmark public Object streamGrouping() { return words.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining("+"))); }
    @Benchmark public Object streamFlatMap() { return words.stream().flatMapToInt(String::chars).distinct().boxed().limit(20).collect(Collectors.toSet()); }
    @Benchmark public double streamStatistics() { return IntStream.range(0, 100).mapToDouble(i -> i * 0.5).summaryStatistics().getAverage(); }
    @Benchmark public Object optional() { return Optional.of(point).map(Point::label).filter(s -> !s.isEmpty()).orElse("none"); }

    @Benchmark
    public Object hashMap() {
        Map<Integer, Long> map = new HashMap<>();
        for (int i = 0; i < 200; i++) map.merge(i * 31 % 170, (long) i, Long::sum);
        return map;
    }

    @Benchmark
    public Object treeBins() {
        Map<Long, Object> map = new HashMap<>();
        for (long i = 0; i < 40; i++) map.put(i << 32 | i, null);
        return map;
    }

    @Benchmark
    public Object concurrentMap() {
        Map<String, LongAdder> map = new ConcurrentHashMap<>();
        for (String word : words) map.computeIfAbsent(word, w -> new LongAdder()).increment();
        return map;
    }

    @Benchmark public Object sortedCopies() { return List.of(new TreeSet<>(words), new LinkedHashSet<>(words), new PriorityQueue<>(words), new LinkedList<>(words)); }
    @Benchmark public Object enumCollections() { return new EnumMap<>(Map.of(Colour.valueOf("RED"), EnumSet.allOf(Colour.class))); }
    @Benchmark public boolean amortisedGrowth() { return growing.add(calls++); }

    @Benchmark public String concatenation() { return "point " + point.x() + '/' + point.y() + " " + 1.5f * calls++ + words.get(9) + (zero == 0); }
    @Benchmark public String builder() { return new StringBuilder().append(words).append(1e-7).reverse().insert(3, 'é').toString(); }
    @Benchmark public Object splitAndJoin() { return String.join("-", "a, b,c ,, d".split("\\s*,\\s*")).repeat(3).replace("b", "[b]").strip(); }
    @Benchmark public Object encoding() { return Base64.getEncoder().encodeToString(words.toString().getBytes(StandardCharsets.UTF_8)); }
    @Benchmark public String formatting() { return String.format("%-8s|%,10d|%8.3f|%x", "name", 1234567, Math.PI, 255); }
    @Benchmark public double parsing() { return Double.parseDouble("12345.678e-3") + Long.parseLong("-98765") + UUID.fromString("1-2-3-4-5").version(); }
    @Benchmark public Object regexMatch() { return MAIL.matcher("write to some@place.org or other@where.com").replaceAll("$2:$1"); }
    @Benchmark public Object regexCompile() { return Pattern.compile("(?i)^[a-f\\d]{2,4}(?:-\\p{L}+)*$"); }

    @Benchmark
    public void boxing(Blackhole hole) {
        for (int i = 120; i < 135; i++) hole.consume(List.of(i, (long) i, (char) i, (short) i, (byte) i, (float) i, (double) i));
    }

    @Benchmark public Object recordMethods() { return point.equals(new Point(point.hashCode(), 2, "")) ? null : point.toString(); }
    @Benchmark public Object proxyCall() { return proxy.greet("you", 1000); }
    @Benchmark public Object reflectiveCall() throws Exception { return length.invoke(text); }
    @Benchmark public Object reflectiveField() throws Exception { return Point.class.getDeclaredField("y").get(point); }
    @Benchmark public Object reflectiveConstructor() throws Exception { return StringBuilder.class.getConstructor(int.class).newInstance(500); }
    @Benchmark public Object boundHandle() throws Throwable { return (String) concat.bindTo("left").invokeExact("right"); }
    @Benchmark public Object handleWithArguments() throws Throwable { return concat.invokeWithArguments("left", "right"); }

    @Benchmark public Object exception() { return new IllegalStateException("bad", new IOException()); }
    @Benchmark public Object stackTrace() { return descend(3).getStackTrace(); }
    @Benchmark public Object fullTraceChunk() { return descend(30); }
    @Benchmark public Object secondTraceChunk() { return descend(31); }
    @Benchmark public Object nullPointer() { try { return missing.trim(); } catch (NullPointerException e) { return e.getMessage(); } }
    @Benchmark public Object division() { try { return 1 / zero; } catch (ArithmeticException e) { return e; } }
    @Benchmark public Object index() { try { return three[5]; } catch (IndexOutOfBoundsException e) { return e; } }
    @Benchmark public Object cast() { try { return (Integer) text; } catch (ClassCastException e) { return e; } }
    @Benchmark public Object badNumber() { try { return Integer.parseInt("x1"); } catch (NumberFormatException e) { return e; } }

    @Benchmark public Object arrays() { return new Object[] {new long[3][5][0], three.clone(), Array.newInstance(Point.class, 7), words.toArray(String[]::new)}; }
    @Benchmark public Object bigNumbers() { return new BigDecimal(BigInteger.valueOf(7).pow(90)).divide(new BigDecimal("3.7"), MathContext.DECIMAL128).toString(); }
    @Benchmark public double maths() { return Math.pow(calls++, 1.7) + Math.sin(calls) + Math.log(calls) + StrictMath.pow(calls, 0.3); }
    @Benchmark public Object dates() { return LocalDate.parse("2024-02-29").plusMonths(14).atStartOfDay(ZoneOffset.UTC).format(DateTimeFormatter.ISO_INSTANT); }
    @Benchmark public Object buffers() { return ByteBuffer.allocate(64).putLong(7).putDouble(0.5).flip().asIntBuffer().slice(); }
    @Benchmark public Object futures() { return CompletableFuture.completedFuture(1000).thenApply(n -> n + 1).thenCombine(CompletableFuture.completedFuture("x"), (n, s) -> s + n).join(); }
    @Benchmark public Object seededRandom() { return new Random(calls++).ints(10, 0, 1000).boxed().toList(); }

    @Benchmark
    public Object readLines() throws IOException {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(new byte[] {'a', '\n', 'b'})))) {
            return reader.lines().toList();
        }
    }

    private static Throwable descend(int frames) {
        return frames == 0 ? new Error() : descend(frames - 1);
    }
}
