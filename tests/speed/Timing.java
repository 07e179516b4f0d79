/** Warms a workload up, repeats it, and prints its checksum and the nanoseconds the repeats took. */
final class Timing {
    private static final int REPEATS = 8;

    /** Returns a checksum that is the same on every JDK. */
    interface Workload {
        long run() throws Throwable;
    }

    static void measure(Workload workload) throws Throwable {
        long checksum = workload.run();
        long start = System.nanoTime();
        for (int i = 0; i < REPEATS; i++) checksum = checksum * 31 + workload.run();
        long elapsed = System.nanoTime() - start;
        System.out.println(checksum + " " + elapsed);
    }
}
