import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Groups, backtracking, look-around and Unicode classes. */
public class RegularExpressions {
    public static void main(String[] args) {
        Matcher matcher = Pattern.compile("(?<key>\\w+)=(\\d+|\"[^\"]*\")").matcher("a=1, name=\"x y\", =, z=26");
        while (matcher.find()) {
            System.out.println(matcher.start() + " " + matcher.group("key") + " " + matcher.group(2));
        }
        System.out.println(matcher.replaceAll("$2:${key}"));
        System.out.println("1234567".replaceAll("(?<=\\d)(?=(\\d{3})+$)", ","));
        System.out.println(Arrays.toString("a, b;;c ,".split("\\s*[,;]\\s*", -1)));
        Pattern composite = Pattern.compile("(11+?)\\1+");
        for (int n = 2; n < 30; n++) {
            if (!composite.matcher("1".repeat(n)).matches()) System.out.println(n);
        }
        System.out.println("\u03a9\u00e9\ud835\udc00".matches("(?iu)\u03c9\\p{Ll}\\p{Lu}"));
        try {
            Pattern.compile("(a|b");
        } catch (PatternSyntaxException e) {
            System.out.println(e.getMessage());
        }
    }
}
