import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strings: regular expressions, formatting and encoding. */
public class AccessLog {
    static final Pattern LINE = Pattern.compile("(\\S+) \"(GET|POST) ([^ ?]+)(?:\\?(\\S*))?\" (\\d{3}) (\\d+)");
    static final Pattern NUMBER = Pattern.compile("/\\d+");

    static String summarise(String line) {
        Matcher matcher = LINE.matcher(line);
        if (!matcher.matches()) throw new IllegalArgumentException(line);
        String route = NUMBER.matcher(matcher.group(3)).replaceAll("/:id");
        String query = matcher.group(4) == null ? "" : String.join(" \u00b7 ", matcher.group(4).split("&"));
        int size = Integer.parseInt(matcher.group(6));
        return String.format(Locale.ROOT, "%-4s %s %6d %s", matcher.group(2), route, size, query);
    }

    public static void main(String[] args) throws Throwable {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 1200; i++) {
            lines.add("client" + i % 50 + " \"" + (i % 4 == 0 ? "POST" : "GET") + " /shelves/" + i % 31 + "/books/" + i
                + (i % 3 == 0 ? "?sort=title&page=" + i % 7 : "") + "\" 200 " + i * 13);
        }
        Timing.measure(() -> {
            long sum = 0;
            for (String line : lines) {
                String summary = summarise(line);
                sum += summary.hashCode() + summary.getBytes(StandardCharsets.UTF_8).length;
            }
            return sum;
        });
    }
}
