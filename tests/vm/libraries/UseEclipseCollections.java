import java.util.concurrent.Executors;
import org.eclipse.collections.impl.list.Interval;
import org.eclipse.collections.impl.map.mutable.ConcurrentHashMapUnsafe;

public class UseEclipseCollections {
    public static void main(String[] args) throws Exception {
        var numbers = Interval.oneTo(30_000).toList();
        System.out.println(numbers.groupBy(i -> i % 3).keyBag().toSortedBag().toStringOfItemToCount());
        var executor = Executors.newFixedThreadPool(4);
        System.out.println(numbers.asParallel(executor, 1000).select(i -> i % 2 == 0).sumOfInt(i -> i));
        executor.shutdown();
        var map = new ConcurrentHashMapUnsafe<Integer, Integer>();
        numbers.parallelStream().forEach(i -> map.put(i, i));
        System.out.println(map.size());
    }
}
