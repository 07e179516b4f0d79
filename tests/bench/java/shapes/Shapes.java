package shapes;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.*;

/** The ways to declare a benchmark, wrong ones included. */
public class Shapes {
    enum Size { SMALL, LARGE }

    @State(Scope.Thread)
    public static class Grid {
        @Param({"10", "2"}) private int n;
        @Param Size size;
        @Param("a,b") String text;

        @Benchmark public void run() {}
    }

    @State(Scope.Thread)
    public static class Units {
        @Param TimeUnit unit;

        @Benchmark public void run() {}
    }

    @OperationsPerInvocation(5)
    public abstract static class Base<T> {
        @Benchmark public T overridden() { return null; }
        @Benchmark @OperationsPerInvocation(7) public void inherited() {}
    }

    public static class Derived$1 extends Base<String> {
        @Benchmark @Override public String overridden() { return ""; }
    }

    @State(Scope.Thread) public static class Circular { @Setup public void up(Circular again) {} }
    @State(Scope.Thread) public static class Needy { public Needy(int size) {} }
    @State(Scope.Thread) public static class Blank { @Param int blank; }

    @Benchmark public void notAState(String text) {}
    @Benchmark public void primitive(int number) {}
    @Benchmark public void circular(Circular state) {}
    @Benchmark public void needy(Needy state) {}
    @Benchmark public void blank(Blank state) {}
    @Benchmark public void overloaded() {}
    @Benchmark public void overloaded(Blackhole hole) {}
    @Benchmark @OperationsPerInvocation(0) public void noOperations() {}

    @Benchmark @Threads(Threads.MAX) public void threaded() {}
    @Benchmark @Threads(0) public void noThreads() {}
    @Benchmark @Fork(jvmArgsAppend = "-XX:-UseCompressedOops") public void otherLayout() {}
    @Benchmark @Threads(1) @Fork(value = 3, jvmArgs = {"-Xms1g", "-XX:+UseG1GC"}, jvmArgsAppend = {
        "-XX:+UnlockDiagnosticVMOptions", "-XX:MaxInlineLevel=20", "-XX:-DoEscapeAnalysis", "-XX:+UseCompressedOops",
        "-XX:CompileCommand=dontinline,*::run", "-XX:ParallelGCThreads=2", "-Xlog:gc*"})
    public void harmless() {}
}
