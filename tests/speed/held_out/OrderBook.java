import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Sorted and linked maps: matching bids against offers, with a cache of recent traders. */
public class OrderBook {
    record Trader(int desk, int seat) {}

    private final TreeMap<Integer, Deque<Trader>> offers = new TreeMap<>();
    private final Map<Trader, Long> recent = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Trader, Long> eldest) {
            return size() > 200;
        }
    };

    void offer(int price, Trader seller) {
        offers.computeIfAbsent(price, key -> new ArrayDeque<>()).add(seller);
    }

    long bid(int price) {
        Map.Entry<Integer, Deque<Trader>> level = offers.floorEntry(price);
        if (level == null) return 0;
        Trader seller = level.getValue().remove();
        if (level.getValue().isEmpty()) offers.remove(level.getKey());
        long turnover = recent.getOrDefault(seller, 0L) + level.getKey();
        recent.put(seller, turnover);
        return turnover;
    }

    public static void main(String[] args) throws Throwable {
        Timing.measure(() -> {
            Random random = new Random(5);
            OrderBook book = new OrderBook();
            long sum = 0;
            for (int i = 0; i < 30_000; i++) {
                int price = 1000 + random.nextInt(2000);
                if (i % 5 < 3) book.offer(price, new Trader(i % 23, i % 19));
                else sum += book.bid(price);
            }
            return sum;
        });
    }
}
