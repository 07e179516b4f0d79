package indybench.jmh;

import java.io.ByteArrayOutputStream;

/** Keeps the end of JMH's log, which holds all that a benchmark prints. */
final class Log extends ByteArrayOutputStream {
    private static final int KEPT_BYTES = 1 << 20;

    @Override
    public synchronized void write(int value) {
        makeRoom();
        super.write(value);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        makeRoom();
        super.write(bytes, offset, length);
    }

    private void makeRoom() {
        if (count > 2 * KEPT_BYTES) {
            System.arraycopy(buf, count - KEPT_BYTES, buf, 0, KEPT_BYTES);
            count = KEPT_BYTES;
        }
    }
}
