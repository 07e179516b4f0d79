/** System.exit runs the hooks, skips finally blocks and keeps the low byte of its status. */
public class ExitFromAnotherThread {
    static class Exiting {
        static {
            System.exit(256 + 42);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Thread thread = new Thread(() -> {
            try {
                new Exiting();
            } catch (Throwable e) {
                System.out.println("never caught");
            } finally {
                System.out.println("never unwound");
            }
        });
        thread.start();
        thread.join();
        System.out.println("never joined");
    }
}
