package arguments;

import org.openjdk.jmh.annotations.*;

/** Each fails, or allocates otherwise, without its argument. */
public class Arguments {
    @Benchmark public Object property() { return new byte[Integer.getInteger("size", 0)]; }
    @Benchmark public void asserts() { assert false : "enabled"; }
    @Benchmark public Object heap() { return new byte[(int) (Runtime.getRuntime().maxMemory() >> 20)]; }
    @Benchmark public int stack() { return descend(15_000); }
    @Benchmark public void opens() throws Exception { String.class.getDeclaredField("value").setAccessible(true); }

    @Fork(jvmArgsPrepend = "-Dsize=8", jvmArgs = {"-ea", "-Xmx64m", "-Xss2m"},
            jvmArgsAppend = {"-Dsize=80", "--add-opens", "java.base/java.lang=ALL-UNNAMED"})
    public static class Forked extends Arguments {}

    private static int descend(int frames) { return frames == 1 ? 0 : descend(frames - 1); }
}
