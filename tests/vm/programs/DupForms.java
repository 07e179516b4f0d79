/** Assignments used as values, which javac compiles to every dup and pop instruction. */
public class DupForms {
    static long staticLong;
    static Object staticObject;
    int anInt;
    long aLong;
    double aDouble;
    Object anObject;

    long nextLong() {
        return ++aLong;
    }

    public static void main(String[] args) {
        DupForms o = new DupForms();
        int[] ints = {1, 2};
        long[] longs = {1L << 40, 2};
        double[] doubles = {0.5, 2};
        Object[] objects = new Object[2];

        int i, j;
        long l, m;
        i = j = args.length + 3; // dup
        l = m = staticLong = i * (1L << 33); // dup2 of a long
        System.out.println(i + " " + j + " " + l + " " + m + " " + staticLong++ + " " + staticLong);

        System.out.println((o.anInt = 7) + " " + o.anInt++ + " " + (o.anInt *= 3)); // dup_x1
        System.out.println((o.aLong = l) + " " + o.aLong-- + " " + (o.aLong <<= 2)); // dup2_x1
        System.out.println((long) (o.aDouble = 2.5) + " " + (long) ++o.aDouble);
        System.out.println((ints[0] = 9) + " " + ints[1]++ + " " + (ints[1] -= ints[0])); // dup2, dup_x2
        System.out.println((longs[1] = m) + " " + longs[0]++ + " " + (longs[0] ^= longs[1])); // dup2_x2
        System.out.println((long) (doubles[0] += doubles[1]-- * 8) + " " + (long) doubles[1]);

        staticObject = objects[0] = o.anObject = objects[1] = new StringBuilder("shared");
        System.out.println(staticObject == objects[0] && o.anObject == objects[1]);
        longs[ints[0] = 0] = o.aLong = longs[ints[1] = 1] += o.anInt = ints[0] = -4;
        System.out.println(longs[0] + " " + longs[1] + " " + o.aLong + " " + ints[0] + " " + ints[1]);

        o.nextLong(); // pop2
        o.toString().length(); // pop
        Integer[] boxes = {1000};
        Long box = 5L;
        System.out.println(o.aLong + " " + boxes[0]++ + " " + ++boxes[0] + " " + box-- + " " + box);
    }
}
