import java.util.*;
import java.util.function.IntToLongFunction;

public class Trouble implements IntToLongFunction {
    static class Failure extends RuntimeException {
        final long code;

        Failure(long code) {
            this.code = code;
        }
    }

    static List<String> log = new ArrayList<>();
    static int count = 3;

    public long applyAsLong(int n) {
        long result = 0;
        StringBuilder text = new StringBuilder("x");
        try {
            synchronized (text) {
                result = risk(n, text);
            }
        } catch (Failure e) {
            result = e.code;
        } catch (ArithmeticException | IndexOutOfBoundsException e) {
            text = null;
        } finally {
            count++;
            log.add(text == null ? "none" : text.toString());
        }
        for (String each : log) result += each.length();
        return result + count;
    }

    @Deprecated
    private synchronized <T extends CharSequence> int risk(int n, T text) throws Failure {
        if (n == 1) throw new Failure(count);
        return text.charAt(n / 4) / n;
    }
}
