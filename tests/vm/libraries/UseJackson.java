import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;

public class UseJackson {
    record Order(String name, List<Long> items, Map<String, Double> totals) {}

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        Order order = new Order("a", List.of(1L << 40), Map.of("price", 1.5));
        for (int i = 0; i < 300; i++) order = mapper.readValue(mapper.writeValueAsBytes(order), Order.class);
        System.out.println(order + " " + mapper.writeValueAsString(order));
        try {
            mapper.readTree("{a");
        } catch (JsonParseException e) {
            System.out.println(e.getMessage());
        }
    }
}
