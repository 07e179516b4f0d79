import java.util.Arrays;

/** System.arraycopy and clone: overlap, partial copies and every refusal. */
public class ArrayCopies {
    static class Sheep implements Cloneable {
        byte small = -3;
        long large = 1L << 50;
        int[] shared = {1};

        Sheep copy() throws CloneNotSupportedException {
            return (Sheep) clone();
        }
    }

    static void copy(Object source, int from, Object target, int to, int length) {
        try {
            System.arraycopy(source, from, target, to, length);
            System.out.println(Arrays.deepToString(new Object[] {target}));
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Object[] arrays = {
            new boolean[] {true, false, false, true, true}, new byte[] {1, 2, 3, 4, 5}, "abcde".toCharArray(),
            new short[] {1, 2, 3, 4, 5}, new int[] {1, 2, 3, 4, 5}, new long[] {1, 2, 3, 4, 5},
            new float[] {1, 2, 3, 4, 5}, new double[] {1, 2, 3, 4, 5}, new String[] {"a", "b", null, "d", "e"}
        };
        for (Object array : arrays) {
            copy(array, 0, array, 1, 3);
            copy(array, 2, array, 0, 3);
            copy(array, 5, array, 5, 0);
        }
        for (Object array : new Object[] {arrays[4], arrays[8]}) {
            copy(array, -1, array, 0, 1);
            copy(array, 0, array, -1, 1);
            copy(array, 0, array, 0, -1);
            copy(array, 6, array, 0, 0);
            copy(array, 0, array, 3, 3);
            copy(array, 2, array, 2, Integer.MAX_VALUE);
            copy(null, 0, array, 0, 0);
            copy(array, 0, null, 0, 0);
            copy("text", 0, array, 0, 0);
            copy(array, 0, "text", 0, 0);
            copy(array, 0, arrays[5], 0, 0);
        }
        copy(arrays[0], 0, arrays[1], 0, 1);
        copy(arrays[4], 0, arrays[8], 0, 1);
        copy(arrays[8], 0, new Object[5], 0, 5);
        copy(arrays[8], 0, new Integer[5], 0, 5);
        String[] partial = new String[4];
        copy(new Object[] {"x", null, 3, "z"}, 0, partial, 0, 4);
        System.out.println(Arrays.toString(partial));

        int[][] nested = {{1}, {2}}, shallow = nested.clone();
        System.out.println((shallow != nested) + " " + (shallow[1] == nested[1]) + " " + shallow.getClass());
        System.out.println(Arrays.toString(((byte[]) arrays[1]).clone()) + new long[0].clone().length);
        Sheep sheep = new Sheep(), twin;
        synchronized (sheep) {
            int hash = sheep.hashCode();
            twin = sheep.copy();
            System.out.println(Thread.holdsLock(twin) + " " + (twin.hashCode() == hash));
        }
        System.out.println(twin.small + " " + twin.large + " " + (twin.shared == sheep.shared));
        try {
            new ArrayCopies().clone();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}
