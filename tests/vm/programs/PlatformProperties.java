import java.io.File;
import java.nio.charset.Charset;
import java.security.SecureRandom;
import java.time.*;
import java.util.*;

/** What Java learns of its platform, and time zones. Nothing here depends on the user or the locale. */
public class PlatformProperties {
    public static void main(String[] args) throws Exception {
        String[] keys = {
            "file.separator", "path.separator", "line.separator", "os.name", "os.arch", "java.version", "java.class.version",
            "java.vm.specification.name", "java.vm.specification.version", "java.vm.version", "jdk.debug",
            "sun.arch.data.model", "sun.cpu.endian", "sun.io.unicode.encoding"
        };
        for (String key : keys) System.out.println(key + "=" + System.getProperty(key));
        for (String key : List.of("java.home", "user.dir", "java.io.tmpdir", "sun.boot.library.path")) {
            System.out.println(key + " " + new File(System.getProperty(key)).isDirectory());
        }
        for (String key : List.of("user.name", "user.home", "user.language", "os.version", "java.vm.name")) {
            System.out.println(key + " " + System.getProperty(key).isEmpty());
        }
        System.out.println(Charset.isSupported(System.getProperty("native.encoding")));
        System.out.println(System.getenv("no such variable") + " " + System.console());
        System.out.println(ProcessHandle.current().pid() > 0 && ProcessHandle.current().isAlive());
        System.out.println(UUID.randomUUID().equals(UUID.randomUUID()));
        SecureRandom seeded = SecureRandom.getInstance("SHA1PRNG");
        System.out.println(seeded.nextLong() == seeded.nextLong());
        try {
            System.loadLibrary("no such library");
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getClass());
        }

        System.out.println(TimeZone.getDefault().getID().equals(System.getProperty("user.timezone")));
        System.out.println(Math.abs(Instant.now().toEpochMilli() - System.currentTimeMillis()) < 3_600_000);
        Instant change = Instant.parse("2021-03-28T01:00:00Z");
        for (String zone : List.of("Europe/Paris", "Asia/Kathmandu", "America/St_Johns")) {
            System.out.println(change.minusSeconds(1).atZone(ZoneId.of(zone)) + " " + change.atZone(ZoneId.of(zone)));
        }
    }
}
