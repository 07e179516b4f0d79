import java.lang.reflect.Field;
import java.util.Arrays;
import sun.misc.Unsafe;

/** Unsafe sees HotSpot's layout, on the heap and off it. */
public class UnsafeAccess {
    static class Base {
        byte b = 1;
        long l = 2;
    }

    static class Sample extends Base {
        static int shared = 7;
        Object o = "text";
        short s = 3;
        int i = 4;
        double d = 5;
    }

    static Unsafe unsafe;

    static long offset(Class<?> owner, String name) throws Exception {
        return unsafe.objectFieldOffset(owner.getDeclaredField(name));
    }

    public static void main(String[] args) throws Exception {
        Field singleton = Unsafe.class.getDeclaredField("theUnsafe");
        singleton.setAccessible(true);
        unsafe = (Unsafe) singleton.get(null);

        long b = offset(Base.class, "b"), l = offset(Base.class, "l"), o = offset(Sample.class, "o");
        long s = offset(Sample.class, "s"), i = offset(Sample.class, "i"), d = offset(Sample.class, "d");
        System.out.println(Arrays.toString(new long[] {b, l, o, s, i, d}));
        for (Class<?> type : new Class<?>[] {byte[].class, char[].class, long[].class, Object[].class}) {
            System.out.println(unsafe.arrayBaseOffset(type) + " " + unsafe.arrayIndexScale(type));
        }

        Sample x = (Sample) unsafe.allocateInstance(Sample.class);
        System.out.println(x.b + " " + x.o + " " + x.d);
        unsafe.putByte(x, b, (byte) -1);
        unsafe.putShortVolatile(x, s, (short) -2);
        unsafe.putDouble(x, d, 1.5);
        unsafe.putObject(x, o, new String("stored"));
        System.out.println(unsafe.compareAndSwapInt(x, i, 1, 2) + " " + unsafe.compareAndSwapLong(x, l, 0, 1L << 40));
        System.out.println(x.b + " " + x.s + " " + (int) unsafe.getChar(x, s) + " " + unsafe.getLong(x, d) + " "
            + unsafe.getAndAddLong(x, l, 1) + " " + unsafe.getAndSetObject(x, o, null) + " " + x.l);
        Field shared = Sample.class.getDeclaredField("shared");
        System.out.println(unsafe.getAndAddInt(unsafe.staticFieldBase(shared), unsafe.staticFieldOffset(shared), 1));
        System.out.println(Sample.shared);

        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) 0x7f);
        unsafe.putInt(address + 3, 0x01020304);
        address = unsafe.reallocateMemory(address, 1 << 20);
        byte[] bytes = new byte[10];
        unsafe.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1, 8);
        System.out.println(Arrays.toString(bytes) + " " + unsafe.getLong(address + 1));
        unsafe.freeMemory(address);

        try {
            unsafe.allocateInstance(Number.class);
        } catch (InstantiationException e) {
            unsafe.putObject(x, o, e);
        }
        System.out.println(x.o);
    }
}
