import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Access modes on fields, statics, array elements and byte views. */
public class VarHandles {
    static long total = 1L << 40;
    int count;
    byte before = 1, flags, after = 3;
    String name = "old";

    public static void main(String[] args) throws Exception {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandles o = new VarHandles();
        VarHandle count = lookup.findVarHandle(VarHandles.class, "count", int.class);
        count.setRelease(o, 5);
        System.out.println(count.compareAndSet(o, 4, 9) + " " + count.compareAndSet(o, 5, 6) + " "
            + (int) count.getAndAdd(o, 10) + " " + (int) count.compareAndExchange(o, 16, -1) + " " + o.count);
        System.out.println((long) count.getVolatile(o));

        VarHandle flags = lookup.findVarHandle(VarHandles.class, "flags", byte.class);
        System.out.println((byte) flags.getAndBitwiseOr(o, (byte) 0x81) + " " + o.before + o.flags + o.after);
        VarHandle name = lookup.findVarHandle(VarHandles.class, "name", String.class);
        System.out.println(name.compareAndSet(o, new String("old"), "x") + " " + (String) name.getAndSet(o, "new"));
        VarHandle statics = lookup.findStaticVarHandle(VarHandles.class, "total", long.class);
        System.out.println((long) statics.getAndAdd(2L) + " " + total + " " + o.name);
        VarHandle.fullFence();

        double[] doubles = {0d, Double.NaN};
        VarHandle element = MethodHandles.arrayElementVarHandle(double[].class);
        System.out.println(element.compareAndSet(doubles, 0, -0d, 1d) + " "
            + element.compareAndSet(doubles, 1, Double.NaN, 2d) + " " + Arrays.toString(doubles));
        byte[] bytes = new byte[11];
        VarHandle view = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        view.set(bytes, 1, 0x0102030405060708L);
        System.out.println(Arrays.toString(bytes) + " " + (long) view.get(bytes, 3));
        try {
            view.set(bytes, 4, 0L);
        } catch (IndexOutOfBoundsException e) {
            System.out.println(e);
        }
        try {
            MethodHandles.arrayElementVarHandle(Object[].class).setVolatile((Object[]) new String[1], 0, (Object) 1);
        } catch (ArrayStoreException e) {
            System.out.println(e);
        }
    }
}
