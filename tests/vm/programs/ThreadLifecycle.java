import java.util.Arrays;

/** States, names, groups, thread locals, another thread's trace, and preemption of a spinning thread. */
public class ThreadLifecycle {
    static final ThreadLocal<String> OWN = new ThreadLocal<>(), INHERITED = new InheritableThreadLocal<>();
    static volatile int stage;

    static class Worker extends Thread {
        @Override
        public void run() {
            System.out.println(getName() + " " + getPriority() + " " + getThreadGroup().getName() + " " + OWN.get() + " " + INHERITED.get() + " " + isAlive());
            OWN.set("worker's");
            stage = 1;
            while (stage == 1) {}
            synchronized (OWN) { stage = 3; }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread main = Thread.currentThread();
        System.out.println(main + " " + main.getId() + " " + main.isDaemon() + " " + main.getState() + " "
            + main.getThreadGroup().getParent().getName() + " " + main.getContextClassLoader().getName());
        OWN.set("main's");
        INHERITED.set("inherited");
        Worker worker = new Worker();
        worker.setPriority(3);
        worker.join();
        System.out.println(worker.getState() + " " + worker.isAlive() + " " + worker.getStackTrace().length);
        synchronized (OWN) {
            worker.start();
            while (stage == 0) {}
            worker.setName("renamed");
            worker.join(2);
            System.out.println(worker.getState() + " " + worker.getName() + " " + Thread.activeCount());
            stage = 2;
            while (worker.getState() != Thread.State.BLOCKED) Thread.onSpinWait();
            System.out.println(Arrays.toString(worker.getStackTrace()));
        }
        worker.join();
        System.out.println(worker.getState() + " " + worker.isAlive() + " " + worker.getThreadGroup()
            + " " + OWN.get());
        try {
            worker.start();
        } catch (IllegalThreadStateException e) {
            System.out.println(e);
        }
    }
}
