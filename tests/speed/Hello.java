/** The program whose start-up is timed. Given an argument, it names the JVM instead. */
public class Hello {
    public static void main(String[] args) {
        System.out.println(args.length == 0 ? "Hello, world" : System.getProperty("java.runtime.version"));
    }
}
