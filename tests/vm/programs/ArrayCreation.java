import java.util.Arrays;

/** newarray, anewarray and multianewarray: classes, zeroing, partial dimensions and bad sizes. */
public class ArrayCreation {
    static void tryDimensions(int a, int b, int c) {
        try {
            System.out.println(Arrays.deepToString(new int[a][b][c]));
        } catch (NegativeArraySizeException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) {
        Object[] arrays = {
            new boolean[1], new byte[9], new char[0], new short[5], new int[3], new long[2], new float[0],
            new double[0], new String[2], new int[2][], new Runnable[1][2][], new long[2][1][2], new byte[0][4]
        };
        for (Object array : arrays) {
            Class<?> type = array.getClass();
            System.out.println(type.getName() + " " + type.getComponentType() + " " + type.getSuperclass());
        }
        System.out.println(Arrays.deepToString(arrays));

        long[][][] cube = new long[3][4][5];
        for (int i = 0; i < 60; i++) cube[i / 20][i / 5 % 4][i % 5] = (long) i << 32;
        System.out.println(Arrays.deepHashCode(cube) + " " + (cube[0][0] == cube[0][1]));

        tryDimensions(2, 1, 2);
        tryDimensions(2, 0, 2);
        tryDimensions(-1, 1, 1);
        tryDimensions(1, 1, -3);
        tryDimensions(0, -2, 1);
        tryDimensions(1, 0, Integer.MIN_VALUE);
        try {
            System.out.println(new long[Integer.MAX_VALUE].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        try {
            System.out.println(new long[1 << 30].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
    }
}
