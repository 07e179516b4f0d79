import java.lang.ref.SoftReference;

/** Soft references give way before OutOfMemoryError, which a program can catch and outlive. */
public class HeapExhaustion {
    public static void main(String[] args) {
        SoftReference<long[]> soft = new SoftReference<>(new long[1 << 20]);
        try {
            System.out.println(new byte[Integer.MAX_VALUE - 4096].length); // the heap has 2 GB
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage() + " " + soft.get() + " " + new long[1 << 20].length);
        }
    }
}
