package closures;

import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Can a cache hit allocate?
 *
 * <p>The function given to {@code computeIfAbsent} is created before the map is searched, hit or miss.
 * Writing {@code key} where {@code k} would do is enough to make it capture.
 */
@State(Scope.Thread)
public class AccidentalCapture {
    Map<String, String> cache = new HashMap<>();
    String key = " answer ";

    static String load(String key) {
        return key.strip();
    }

    @Setup
    public void fill() {
        cache.put(key, load(key));
    }

    @Benchmark
    public String getThenPut() {
        String value = cache.get(key);
        if (value == null) {
            value = load(key);
            cache.put(key, value);
        }
        return value;
    }

    @Benchmark
    public String usesParameter() {
        String key = this.key;
        return cache.computeIfAbsent(key, k -> load(k));
    }

    @Benchmark
    public String capturesKey() {
        String key = this.key;
        return cache.computeIfAbsent(key, k -> load(key));
    }
}
