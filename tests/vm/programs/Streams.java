import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lazy pipelines, short-circuiting and collectors. */
public class Streams {
    public static void main(String[] args) {
        List<String> words = List.of("closure", "call", "site", "handle", "lambda", "form", "call");
        System.out.println(words.stream().distinct().sorted(Comparator.comparing(String::length)).toList());
        var byLength =
            words.stream().collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting()));
        System.out.println(byLength);
        System.out.println(words.stream().flatMapToInt(String::chars).summaryStatistics().getAverage());
        System.out.println(Stream.iterate(1, n -> n * 3).peek(System.out::println).filter(n -> n > 50).findFirst());
        System.out.println(
            IntStream.range(0, 10).skip(2).limit(4).mapToObj(Integer::toString).collect(Collectors.joining("+")));
        Stream<String> used = words.stream();
        System.out.println(used.count());
        try {
            used.count();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
    }
}
