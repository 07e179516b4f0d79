import java.util.Arrays;
import java.util.concurrent.Semaphore;

/** Which of the two ways to see another thread's stack shows hidden frames depends on the JDK. */
public class OtherThreadsStacks {
    static void show(StackTraceElement[] trace) {
        System.out.println(Arrays.stream(trace).map(StackTraceElement::getMethodName).toList());
    }

    public static void main(String[] args) {
        Semaphore gate = new Semaphore(0);
        Thread thread = new Thread(gate::acquireUninterruptibly);
        thread.start();
        while (thread.getState() != Thread.State.WAITING) Thread.yield();
        show(thread.getStackTrace());
        show(Thread.getAllStackTraces().get(thread));
        gate.release();
    }
}
