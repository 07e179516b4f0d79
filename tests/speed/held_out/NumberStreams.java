import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Streams of numbers: nested ranges, short circuits, iteration and boxing. */
public class NumberStreams {
    static boolean isPrime(int n) {
        return IntStream.iterate(2, d -> d * d <= n, d -> d + 1).noneMatch(d -> n % d == 0);
    }

    static Stream<int[]> rightTriangles(int limit) {
        return IntStream.range(1, limit).boxed().flatMap(a -> IntStream.range(a, limit)
            .mapToObj(b -> new int[] {a, b, (int) Math.sqrt(a * a + b * b)})
            .filter(sides -> sides[0] * sides[0] + sides[1] * sides[1] == sides[2] * sides[2]));
    }

    public static void main(String[] args) throws Throwable {
        Timing.measure(() -> {
            long primes = IntStream.range(2, 12_000).filter(NumberStreams::isPrime).asLongStream().sum();
            String longest = rightTriangles(300)
                .map(sides -> IntStream.of(sides).sum())
                .sorted(Comparator.reverseOrder())
                .limit(20)
                .map(String::valueOf)
                .collect(Collectors.joining(","));
            long series = Stream.iterate(1L, n -> n * 48271 % 2147483647).limit(30_000).reduce(0L, (a, b) -> a ^ b);
            return primes + longest.hashCode() + series;
        });
    }
}
