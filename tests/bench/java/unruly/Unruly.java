package unruly;

import java.io.File;
import java.io.FileInputStream;
import java.util.ArrayList;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.*;

/** Each behaves until there is a file named `provoke` in the current folder, or a property of that name. */
@State(Scope.Thread)
public class Unruly {
    boolean provoked;
    byte[] buffer = new byte[1 << 20];

    @Setup
    public void look() {
        provoked = new File("provoke").exists() || System.getProperty("provoke") != null;
    }

    @Benchmark public void loops() { while (provoked); }
    @Benchmark public void sleepsOnce() throws Exception { if (provoked) Thread.sleep(Long.MAX_VALUE); }
    @Benchmark public void sleepsAgainAndAgain() throws Exception { while (provoked) Thread.sleep(1000); }
    @Benchmark public void parks() { while (provoked) LockSupport.parkNanos(1); }
    @Benchmark public void recurses() { if (provoked) recurses(); }
    @Benchmark public void exits() { if (provoked) System.exit(0); }
    @Benchmark public void exitsElsewhere() throws Exception { if (provoked) helper(() -> System.exit(3)); }
    @Benchmark public void floods() { while (provoked) System.out.println("\033[2J".repeat(1000)); }
    @Benchmark public void collects() { while (provoked) System.gc(); }
    @Benchmark public void churns() { while (provoked) buffer = new byte[4 << 20]; }
    @Benchmark public void copies() { while (provoked) System.arraycopy(buffer, 0, buffer, 1, buffer.length - 1); }
    @Benchmark public void reads() throws Exception { if (provoked) new FileInputStream("fifo").read(); }

    @Benchmark
    public void hoards() {
        for (var kept = new ArrayList<long[]>(); provoked; ) {
            kept.add(new long[1000]);
        }
    }

    @Benchmark
    public void deadlocks() throws Exception {
        synchronized (this) {
            if (provoked) helper(() -> { synchronized (this) {} });
        }
    }

    @Benchmark
    public void losesThread() throws Exception {
        if (provoked) helper(() -> { throw new IllegalStateException("lost"); });
    }

    @Benchmark
    public void leavesThread() {
        if (provoked) new Thread(() -> { while (true) LockSupport.park(); }).start();
        provoked = false;
    }

    @Benchmark
    public void closesOutput() {
        if (provoked) { System.out.close(); System.err.close(); }
    }

    @Benchmark public void behaves() {}

    static void helper(Runnable work) throws InterruptedException {
        var thread = new Thread(work, "helper");
        thread.start();
        thread.join();
    }
}
