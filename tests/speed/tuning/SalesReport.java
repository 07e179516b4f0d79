import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.summingLong;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Streams of objects: filtering, flattening and grouping. */
public class SalesReport {
    record Line(String product, int quantity, long cents) {}

    record Order(int customer, String region, List<Line> lines) {
        long total() {
            return lines.stream().mapToLong(line -> line.quantity() * line.cents()).sum();
        }
    }

    public static void main(String[] args) throws Throwable {
        Random random = new Random(1);
        List<String> regions = List.of("north", "south", "east", "west");
        List<Order> orders = Stream.generate(() -> new Order(
                random.nextInt(500),
                regions.get(random.nextInt(4)),
                Stream.generate(() -> new Line("p" + random.nextInt(80), random.nextInt(9), random.nextInt(999)))
                    .limit(1 + random.nextInt(5))
                    .toList()))
            .limit(5000)
            .toList();
        Timing.measure(() -> {
            var byRegion = orders.stream().collect(groupingBy(Order::region, summingLong(Order::total)));
            var byProduct = orders.stream()
                .flatMap(order -> order.lines().stream())
                .filter(line -> line.quantity() > 0)
                .collect(groupingBy(Line::product, partitioningBy(line -> line.cents() > 500, counting())));
            long large = orders.stream().filter(order -> order.total() > 5000).map(Order::customer).distinct().count();
            return byRegion.hashCode() + byProduct.hashCode() + large;
        });
    }
}
