/** Hooks run after the last user thread, cannot be added to by then, and may halt with another status. */
public class ShutdownHooks {
    public static void main(String[] args) {
        Runtime runtime = Runtime.getRuntime();
        Thread removed = new Thread(() -> System.out.println("never run"));
        runtime.addShutdownHook(removed);
        System.out.println(runtime.removeShutdownHook(removed));

        Thread last = new Thread(() -> System.out.println("last user thread"));
        runtime.addShutdownHook(new Thread(() -> {
            System.out.println("hook sees " + last.getState());
            try {
                runtime.addShutdownHook(removed);
            } catch (IllegalStateException e) {
                System.out.print(e);
            }
            System.out.flush();
            runtime.halt(7);
        }));
        last.start();
    }
}
