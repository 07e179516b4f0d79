/** main never runs when its class's initialiser throws, and the exit status is 1. */
public class MainClassFailsToInitialise {
    static {
        System.setErr(System.out);
        if (true) throw new IllegalStateException("in the initialiser");
    }

    public static void main(String[] args) {
        System.out.println("never printed");
    }
}
