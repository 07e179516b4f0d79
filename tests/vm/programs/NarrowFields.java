/** Fields and elements of each width extend correctly and leave their neighbours alone. */
public class NarrowFields {
    static class Base {
        byte b;
        long l;
        boolean z;
        int hidden = 1;
    }

    /** Its small fields fill the gaps that Base leaves. */
    static class Derived extends Base {
        byte b2;
        short s;
        char c;
        float f;
        Object o;
        volatile long v;
        volatile byte vb;
        double d;
        int hidden = 2;

        @Override
        public String toString() {
            return b + " " + l + " " + z + " " + b2 + " " + s + " " + (int) c + " " + (int) f + " " + o + " " + v
                + " " + vb + " " + (long) d + " " + hidden + " " + super.hidden;
        }
    }

    static byte staticByte;
    static boolean staticBoolean;
    static short staticShort;
    static char staticChar;
    static float staticFloat;
    static double staticDouble;

    public static void main(String[] args) {
        Derived x = new Derived();
        System.out.println(x);
        for (int value : new int[] {-1, 0, 0x80, 0x8000, 0x7fff7f7f}) {
            x.b = (byte) value;
            x.s = (short) value;
            x.f = value;
            x.v = (long) value << 20;
            System.out.println(x);
            x.z = value != 0;
            x.b2 = x.vb = (byte) ~value;
            x.c = (char) value;
            x.d = x.l = value;
            x.o = value;
            ((Base) x).hidden = value;
            System.out.println(x);

            staticBoolean = value < 0;
            staticByte = (byte) value;
            staticShort = (short) value;
            staticChar = (char) value;
            staticDouble = staticFloat = value;
            System.out.println(staticBoolean + " " + staticByte + " " + staticShort + " " + (int) staticChar
                + " " + (long) staticFloat + " " + (long) staticDouble);

            boolean[] booleans = new boolean[3];
            byte[] bytes = new byte[3];
            short[] shorts = new short[3];
            char[] chars = new char[3];
            float[] floats = new float[3];
            booleans[1] = value != 0;
            bytes[1] = (byte) value;
            shorts[1] = (short) value;
            chars[1] = (char) value;
            floats[1] = value;
            for (int i = 0; i < 3; i++) {
                System.out.println(
                    booleans[i] + " " + bytes[i] + " " + shorts[i] + " " + (int) chars[i] + " " + (long) floats[i]);
            }
        }
    }
}
