import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Strings: concatenation, builders, scanning and number parsing. */
public class CsvRoundTrip {
    static String quote(String field) {
        return field.contains(",") || field.contains("\"") ? '"' + field.replace("\"", "\"\"") + '"' : field;
    }

    static List<String> parse(String line) {
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == '"' && quoted && line.startsWith("\"", i + 1)) {
                field.append(line.charAt(++i));
            } else if (c == '"') {
                quoted = !quoted;
            } else if (c == ',' && !quoted) {
                fields.add(field.toString());
                field.setLength(0);
            } else {
                field.append(c);
            }
        }
        fields.add(field.toString());
        return fields;
    }

    public static void main(String[] args) throws Throwable {
        String[] notes = {"plain", " padded ", "with, a comma", "say \"when\""};
        Timing.measure(() -> {
            StringBuilder file = new StringBuilder();
            for (int row = 0; row < 3000; row++) {
                file.append(row + "," + quote("item " + row % 97) + "," + row * 7919L + ","
                    + quote(notes[row % 4]) + "\n");
            }
            long sum = 0;
            for (String line : file.toString().split("\n")) {
                List<String> fields = parse(line);
                sum += Long.parseLong(fields.get(2)) + fields.get(3).strip().toUpperCase(Locale.ROOT).hashCode();
            }
            return sum;
        });
    }
}
