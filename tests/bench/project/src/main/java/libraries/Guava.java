package libraries;

import com.google.common.base.Splitter;
import com.google.common.collect.*;
import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Guava {
    @Param({"10", "1000"})
    int size;

    List<String> words;
    String line;

    @Setup
    public void fill() {
        words = IntStream.range(0, size).mapToObj(i -> "word" + i).toList();
        line = String.join(" , ", words);
    }

    @Benchmark public Object immutableSet() { return ImmutableSet.copyOf(words); }
    @Benchmark public Object index() { return Multimaps.index(words, String::length); }
    @Benchmark public Object split() { return Splitter.on(',').trimResults().splitToList(line); }
    @Benchmark public long hash() { return Hashing.murmur3_128().hashString(line, StandardCharsets.UTF_8).asLong(); }
}
