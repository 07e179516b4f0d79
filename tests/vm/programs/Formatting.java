import java.time.Duration;
import java.time.LocalDate;
import java.util.Locale;

/** Numbers to text and back. */
public class Formatting {
    public static void main(String[] args) {
        System.out.printf(Locale.ROOT, "%5d|%-5s|%08x|%,d|%b|%c%n", 42, "ab", -2, Long.MIN_VALUE, null, 'x');
        for (double d : new double[] {0.1 + 0.2, -0d, 1e7, 1e-4, 123456.789, Double.MIN_VALUE, Double.MAX_VALUE}) {
            String text = Double.toString(d);
            System.out.println(text + " " + (float) d + " " + (Double.parseDouble(text) == d));
            System.out.printf(Locale.ROOT, "%.3e %10.4g %a%n", d, d, d);
        }
        System.out.println(Long.toString(Long.MIN_VALUE, 36) + " " + Long.toUnsignedString(-1));
        System.out.println(Float.parseFloat("1.17549435E-38") + " " + Double.parseDouble("0x1.8p1"));
        System.out.println(LocalDate.of(2024, 1, 31).plusMonths(1) + " " + Duration.ofMillis(3_723_004));
        System.out.println("stra\u00dfe".toUpperCase(Locale.ROOT) + " " + "a\u20ac".indexOf('\u20ac'));
        try {
            Integer.parseInt("2147483648");
        } catch (NumberFormatException e) {
            System.out.println(e);
        }
    }
}
