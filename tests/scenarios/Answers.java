import java.lang.reflect.Method;
import java.util.function.IntUnaryOperator;
import org.openjdk.jmh.annotations.Setup;

/** Each argument is "pkg.Class.method name=value ...". Prints a line for each: what its calls return. */
public class Answers {
    public static void main(String[] benchmarks) throws ReflectiveOperationException {
        for (String benchmark : benchmarks) {
            String[] words = benchmark.split(" ");
            int dot = words[0].lastIndexOf('.');
            Class<?> type = Class.forName(words[0].substring(0, dot));
            Object state = type.getConstructor().newInstance();
            for (int i = 1; i < words.length; i++) {
                String[] param = words[i].split("=");
                var field = type.getDeclaredField(param[0]);
                field.setAccessible(true);
                field.setInt(state, Integer.parseInt(param[1]));
            }
            for (Method method : type.getMethods()) {
                if (method.isAnnotationPresent(Setup.class)) {
                    method.invoke(state);
                }
            }
            Method method = type.getMethod(words[0].substring(dot + 1));
            System.out.println(answer(method.invoke(state)) + "\t" + answer(method.invoke(state)));
        }
    }

    /** A closure is judged by what it does. */
    private static Object answer(Object returned) {
        return returned instanceof IntUnaryOperator closure ? closure.applyAsInt(34) : returned;
    }
}
