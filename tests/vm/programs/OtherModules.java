// Not with a collection at every allocation: it loads thousands of classes.
import java.io.StringReader;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;

/** Parts of the JDK that read their own data files, or find their providers as services. */
public class OtherModules {
    public static void main(String[] args) throws Exception {
        var time = Instant.ofEpochSecond(1_700_000_000).atZone(ZoneId.of("Asia/Tokyo"));
        String date = DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL).withLocale(Locale.FRANCE).format(time);
        System.out.println(date + " " + NumberFormat.getCurrencyInstance(Locale.GERMANY).format(1234.5));
        System.out.println(HexFormat.of().formatHex("\u65e5\u672c".getBytes("EUC-JP")) + Character.getName(0xe9));

        Cipher cipher = Cipher.getInstance("AES");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(MessageDigest.getInstance("MD5").digest(), "AES"));
        System.out.println(HexFormat.of().formatHex(cipher.doFinal()) + " " + UUID.randomUUID().version());
        var keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        Signature signature = Signature.getInstance("Ed25519");
        signature.initSign(keys.getPrivate());
        System.out.println(signature.sign().length);

        var xml = new InputSource(new StringReader("<a><b n='1'/><b n='2'/></a>"));
        System.out.println(XPathFactory.newInstance().newXPath().evaluate("sum(//b/@n)", xml));

        System.out.println(java.awt.Color.RED.darker() + " " + new java.awt.Rectangle(4, 2).getCenterX());

        Logger logger = Logger.getAnonymousLogger();
        logger.setUseParentHandlers(false);
        logger.addHandler(new Handler() {
            public void publish(LogRecord record) {
                System.out.println(record.getSourceMethodName() + ": " + record.getMessage());
            }

            public void flush() {}

            public void close() {}
        });
        logger.info("logged");
    }
}
