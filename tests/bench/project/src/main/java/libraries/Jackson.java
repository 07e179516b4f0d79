package libraries;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.*;

@State(Scope.Benchmark)
public class Jackson {
    public record Item(String name, int count, double price) {}

    public static class Order {
        public long id = 1234567;
        public List<Item> items = List.of(new Item("nut", 300, 0.25), new Item("bolt", 2, 1.5));
    }

    final ObjectMapper mapper = new ObjectMapper();
    final Order order = new Order();
    byte[] json;

    @Setup public void prepare() throws IOException { json = write(); }

    @Benchmark public byte[] write() throws IOException { return mapper.writeValueAsBytes(order); }
    @Benchmark public Object read() throws IOException { return mapper.readValue(json, Order.class); }
    @Benchmark public Object tree() throws IOException { return mapper.readTree(json); }
}
