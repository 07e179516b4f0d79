package indybench.jmh;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.format.OutputFormat;

/**
 * Ends a fork that outstays JMH's timeout, which only interrupts it. Ends the runner too once indybench
 * is gone.
 */
final class Watchdog extends Thread {
    private static final long GRACE_MILLIS = 5_000;
    private static final long START_MILLIS = 600_000;
    private static final long NEVER = Long.MAX_VALUE;

    private final Optional<ProcessHandle> parent = ProcessHandle.current().parent();
    private volatile long deadline = NEVER;
    private volatile boolean struck;

    Watchdog() {
        setDaemon(true);
    }

    /** The same format, whose reports of progress now put the deadline off. */
    OutputFormat watch(OutputFormat format) {
        struck = false;
        allow(START_MILLIS);
        InvocationHandler listener = (proxy, method, arguments) -> {
            if (method.getName().equals("iteration")) {
                long timeout = ((BenchmarkParams) arguments[0]).getTimeout().convertTo(TimeUnit.MILLISECONDS);
                long length = ((IterationParams) arguments[1]).getTime().convertTo(TimeUnit.MILLISECONDS);
                allow(length + timeout + GRACE_MILLIS);
            } else if (method.getName().equals("iterationResult")) {
                allow(START_MILLIS); // another fork may be next
            }
            return method.invoke(format, arguments);
        };
        Class<?>[] types = {OutputFormat.class};
        return (OutputFormat) Proxy.newProxyInstance(types[0].getClassLoader(), types, listener);
    }

    /** Whether it ended a fork since {@link #watch}. */
    boolean rest() {
        deadline = NEVER;
        return struck;
    }

    @Override
    public void run() {
        while (ProcessHandle.current().parent().equals(parent)) {
            if (now() > deadline) {
                struck = true;
                endForks();
            }
            LockSupport.parkNanos(250_000_000);
        }
        endForks();
        Runtime.getRuntime().halt(1);
    }

    private void allow(long millis) {
        deadline = now() + millis;
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }

    private static void endForks() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
