import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;

/** Network addresses as values, which need no network. */
public class Addresses {
    public static void main(String[] args) throws Exception {
        System.out.println(InetAddress.getByName("192.0.2.1") + " " + InetAddress.getByName("2001:db8::1"));
        System.out.println(InetAddress.getByName("localhost").isLoopbackAddress());
        System.out.println(new InetSocketAddress(InetAddress.getLoopbackAddress(), 80));
        System.out.println(InetSocketAddress.createUnresolved("example.invalid", 80));
        System.out.println(URI.create("file:/a/../b").toURL().equals(URI.create("file:/a/../b").toURL()));
    }
}
