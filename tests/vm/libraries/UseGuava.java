import com.google.common.cache.*;
import com.google.common.collect.*;
import com.google.common.eventbus.*;
import com.google.common.hash.Hashing;
import com.google.common.reflect.*;
import com.google.common.util.concurrent.*;
import java.util.*;
import java.util.concurrent.Executors;

public class UseGuava {
    @Subscribe
    void receive(String event) {
        System.out.println(event);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Multimaps.index(List.of("a", "bb", "cc"), String::length));
        System.out.println(Hashing.sha256().hashLong(3) + " " + Hashing.farmHashFingerprint64().hashBytes(new byte[99]));

        var cache = CacheBuilder.newBuilder().maximumSize(50).recordStats().build(CacheLoader.from(Object::toString));
        for (int i = 0; i < 100; i++) cache.get(i % 7);
        System.out.println(cache.stats().hitCount());

        var executor = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(3));
        System.out.println(Futures.allAsList(executor.submit(() -> 1), executor.submit(() -> 2)).get());
        executor.shutdown();

        System.out.println(new TypeToken<Map<String, List<Integer>>>() {}.resolveType(Map.class.getTypeParameters()[1]));
        System.out.println(ClassPath.from(UseGuava.class.getClassLoader()).getTopLevelClasses("com.google.common.math").size());
        EventBus bus = new EventBus();
        bus.register(new UseGuava());
        bus.post("event");
    }
}
