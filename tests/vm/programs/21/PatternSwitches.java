import java.util.List;
import java.util.concurrent.TimeUnit;

/** The bootstrap methods behind switches on types and enums, and the flags that reflection gained. */
public class PatternSwitches {
    record Pair(Object left, Object right) {}

    static String describe(Object value) {
        return switch (value) {
            case Pair(Integer left, Pair right) when left > 0 -> left + " then " + describe(right);
            case Pair(var left, var right) -> "pair of " + describe(left);
            case TimeUnit unit when unit == TimeUnit.DAYS -> "days";
            case int[] numbers -> numbers.length + " numbers";
            case null, default -> "other";
        };
    }

    public static void main(String[] args) {
        for (Object value : List.of(new Pair(1, new Pair(null, 2)), TimeUnit.DAYS, TimeUnit.HOURS, new int[3])) {
            System.out.println(describe(value));
        }
        for (Class<?> cls : List.of(PatternSwitches.class, Pair.class, Pair[].class, int.class, List.class)) {
            System.out.println(cls.accessFlags());
        }
    }
}
