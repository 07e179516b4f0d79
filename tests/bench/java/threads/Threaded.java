package threads;

import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.*;

@State(Scope.Benchmark)
public class Threaded {
    static volatile Object kept;
    static final Runnable TASK = () -> kept = new byte[100_000 - 16];

    final AtomicBoolean flag = new AtomicBoolean();
    final BlockingQueue<Object> queue = new SynchronousQueue<>();

    @State(Scope.Benchmark)
    public static class Pool {
        final ExecutorService executor = Executors.newFixedThreadPool(2);

        @Setup public void leaveWorkBehind() { for (int i = 0; i < 9; i++) executor.execute(TASK); }
    }

    @State(Scope.Thread)
    public static class Fresh {
        long[] array;

        @Setup(Level.Invocation) public void make() { array = new long[100]; }
    }

    @Benchmark @Threads(3) public Object three() { return new long[2]; }
    @Benchmark @Threads(2) public Object withFixtures(Fresh fresh) { return new long[fresh.array.length / 50]; }

    @Benchmark @Group("uneven") @GroupThreads(3) public void idle() {}
    @Benchmark @Group("uneven") public Object allocate() { return new long[2]; }

    @Benchmark @Group("handOff") public void put() throws InterruptedException { queue.put(this); }
    @Benchmark @Group("handOff") public Object take() throws InterruptedException { return queue.take(); }

    @Benchmark @Group("pingPong") public void ping(Control control) { flip(control, false); }
    @Benchmark @Group("pingPong") public void pong(Control control) { flip(control, true); }

    @Benchmark public void awaited(Pool pool) throws Exception { pool.executor.submit(TASK).get(); }
    @Benchmark public void forgotten(Pool pool) { pool.executor.execute(TASK); }

    @Benchmark @Group("deepOnSecond") public void first() {}
    @Benchmark @Group("deepOnSecond") public int second() { return descend(5); }

    @Benchmark public int deepInPool(Pool pool) throws Exception { return pool.executor.submit(() -> descend(200)).get(); }

    @Benchmark public void deepInNewThread() throws InterruptedException {
        Thread thread = new Thread() { @Override public void run() { descend(200); } };
        thread.start();
        thread.join();
    }

    @Benchmark public void burns() { Blackhole.consumeCPU(100); }

    static int descend(int frames) { return frames == 1 ? 0 : descend(frames - 1); }

    private void flip(Control control, boolean from) {
        if (!control.startMeasurement || control.stopMeasurement) throw new AssertionError();
        while (!control.stopMeasurement && !flag.compareAndSet(from, !from)) {}
    }
}
