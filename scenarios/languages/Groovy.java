package languages;

import groovy.lang.GroovyClassLoader;
import java.util.function.IntSupplier;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * What does invokedynamic change for a dynamic call in Groovy?
 *
 * <p>An operation is {@code max(a, b)}, which calls {@code a.lessThan(b)}, and one turn of the loop
 * around it. Without invokedynamic, each class has an array of call site objects, and Groovy
 * generates a class for each method that they call. With it, a site is linked straight to its target
 * only after 10,000 calls, unless a property says otherwise.
 */
@OperationsPerInvocation(20)
@Fork(jvmArgs = "-Dgroovy.indy.optimize.threshold=0")
public class Groovy {
    static final String SOURCE = """
            class Maximum implements java.util.function.IntSupplier {
                def max(a, b) { a.lessThan(b) ? b : a }

                int getAsInt() {
                    def a = new Quantity(3), b = new Quantity(7), larger
                    for (int i = 0; i < 20; i++) larger = max(a, b)
                    larger.amount
                }
            }

            class Quantity {
                def amount
                Quantity(amount) { this.amount = amount }
                def lessThan(other) { amount < other.amount }
            }
            """;

    @State(Scope.Thread)
    public static class Off {
        final IntSupplier maximum = compile(false);
    }

    @State(Scope.Thread)
    public static class On {
        final IntSupplier maximum = compile(true);
    }

    @Benchmark
    public int withoutIndy(Off state) {
        return state.maximum.getAsInt();
    }

    @Benchmark
    public int withIndy(On state) {
        return state.maximum.getAsInt();
    }

    static IntSupplier compile(boolean indy) {
        var configuration = new CompilerConfiguration();
        configuration.getOptimizationOptions().put(CompilerConfiguration.INVOKEDYNAMIC, indy);
        Class<?> compiled = new GroovyClassLoader(Groovy.class.getClassLoader(), configuration)
                .parseClass(SOURCE, "Maximum.groovy");
        try {
            return (IntSupplier) compiled.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
