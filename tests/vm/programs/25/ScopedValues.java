/** Bindings belong to one thread, and survive a stack overflow. */
public class ScopedValues {
    static final ScopedValue<String> NAME = ScopedValue.newInstance();

    static int overflow() {
        return overflow() + 1;
    }

    static void show() {
        System.out.println(NAME.orElse("unbound"));
    }

    public static void main(String[] args) throws Exception {
        ScopedValue.where(NAME, "outer").call(() -> {
            show();
            ScopedValue.where(NAME, "inner").run(ScopedValues::show);
            Thread.ofPlatform().start(ScopedValues::show).join();
            try {
                ScopedValue.where(NAME, "lost").run(ScopedValues::overflow);
            } catch (StackOverflowError e) {
                System.out.println(NAME.get());
            }
            return null;
        });
        show();
    }
}
