/** Loops over primitive arrays: a sieve, a table-driven checksum and a matrix product. */
public class ArrayKernels {
    static int countPrimes(int limit) {
        boolean[] composite = new boolean[limit];
        int count = 0;
        for (int n = 2; n < limit; n++) {
            if (composite[n]) continue;
            count++;
            for (int multiple = 2 * n; multiple < limit; multiple += n) composite[multiple] = true;
        }
        return count;
    }

    static int crc(byte[] data) {
        int[] table = new int[256];
        for (int i = 0; i < table.length; i++) {
            table[i] = i;
            for (int bit = 0; bit < 8; bit++) table[i] = table[i] >>> 1 ^ -(table[i] & 1) & 0xedb88320;
        }
        int crc = -1;
        for (byte b : data) crc = table[(crc ^ b) & 0xff] ^ crc >>> 8;
        return ~crc;
    }

    static long[][] square(long[][] m) {
        long[][] product = new long[m.length][m.length];
        for (int i = 0; i < m.length; i++) {
            for (int j = 0; j < m.length; j++) {
                for (int k = 0; k < m.length; k++) product[i][j] += m[i][k] * m[k][j];
            }
        }
        return product;
    }

    public static void main(String[] args) throws Throwable {
        byte[] data = new byte[1_500_000];
        new java.util.Random(4).nextBytes(data);
        long[][] matrix = new long[100][100];
        for (int i = 0; i < 10_000; i++) matrix[i / 100][i % 100] = data[i];
        Timing.measure(() -> countPrimes(700_000) + crc(data) + square(matrix)[17][42]);
    }
}
