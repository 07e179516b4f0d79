/** The least a VM must do: boot, print and exit with status 0. */
public class HelloWorld {
    public static void main(String[] args) {
        System.out.println("Hello, world");
        System.out.println(args.length);
    }
}
