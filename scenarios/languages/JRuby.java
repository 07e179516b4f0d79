package languages;

import org.jruby.Ruby;
import org.jruby.RubyInstanceConfig;
import org.jruby.RubyNumeric;
import org.jruby.runtime.builtin.IRubyObject;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * What does invokedynamic change for a dynamic call in JRuby?
 *
 * <p>An operation is {@code max(a, b)}, which calls {@code a.less_than(b)}, and one turn of the loop
 * around it. JRuby compiles each method to bytecode at its first call. Without invokedynamic, a call
 * goes through an object that caches the method it found last.
 */
@State(Scope.Thread)
@OperationsPerInvocation(20)
@Fork(jvmArgsPrepend = {"-Djruby.jit.threshold=0", "-Djruby.jit.background=false", "-Djruby.native.enabled=false"})
public class JRuby {
    static final String SOURCE = """
            class Quantity
              attr_reader :amount
              def initialize(amount) = @amount = amount
              def less_than(other) = @amount < other.amount
            end

            class Maximum
              def max(a, b) = a.less_than(b) ? b : a

              def run
                a, b, i = Quantity.new(3), Quantity.new(7), 0
                while i < 20
                  larger = max(a, b)
                  i += 1
                end
                larger.amount
              end
            end

            Maximum.new
            """;

    IRubyObject maximum;

    @Setup
    public void start() {
        var configuration = new RubyInstanceConfig();
        configuration.setDisableGems(true);
        maximum = Ruby.newInstance(configuration).evalScriptlet(SOURCE);
    }

    @Benchmark
    @Fork(jvmArgs = "-Djruby.compile.invokedynamic=false")
    public int withoutIndy() {
        return run();
    }

    @Benchmark
    @Fork(jvmArgs = "-Djruby.compile.invokedynamic=true")
    public int withIndy() {
        return run();
    }

    private int run() {
        return RubyNumeric.fix2int(maximum.callMethod(maximum.getRuntime().getCurrentContext(), "run"));
    }
}
