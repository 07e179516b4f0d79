import java.io.*;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.*;

/** Inflater, Deflater and the checksums. Compressed bytes vary with zlib's build, so none is printed. */
public class Compression {
    interface Action {
        Object run() throws Throwable;
    }

    static void show(String label, Action action) {
        Object outcome;
        try {
            outcome = action.run();
        } catch (Throwable e) {
            outcome = e.getCause() == null ? e : e + " from " + e.getCause();
        }
        System.out.println(label + ": " + Arrays.deepToString(new Object[] {outcome}));
    }

    static byte[] sample(int size) {
        Random random = new Random(size);
        byte[] data = new byte[size];
        for (int i = 0; i < size; i++) data[i] = (byte) random.nextInt(100);
        return data;
    }

    static byte[] drain(Deflater deflater, int room) {
        var out = new ByteArrayOutputStream();
        byte[] buffer = new byte[room];
        deflater.finish();
        while (!deflater.finished()) out.write(buffer, 0, deflater.deflate(buffer));
        return out.toByteArray();
    }

    static String roundTrip(int size, int room, boolean nowrap) throws DataFormatException {
        byte[] data = sample(size), result = new byte[size + room];
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, nowrap);
        deflater.setInput(data);
        byte[] packed = drain(deflater, room);
        Inflater inflater = new Inflater(nowrap);
        inflater.setInput(Arrays.copyOf(packed, packed.length + 7));
        int length = 0;
        while (!inflater.finished()) length += inflater.inflate(result, length, room);
        return Arrays.equals(data, Arrays.copyOf(result, length)) + " " + inflater.getRemaining() + " "
                + (inflater.getBytesRead() == deflater.getBytesWritten()) + " " + inflater.getAdler();
    }

    static String dictionary() throws DataFormatException {
        byte[] words = "closure lambda".getBytes(), result = new byte[40];
        Deflater deflater = new Deflater();
        deflater.setDictionary(words);
        deflater.setInput("a lambda is a closure".getBytes());
        Inflater inflater = new Inflater();
        inflater.setInput(drain(deflater, 64));
        String asked = inflater.inflate(result) + " " + inflater.needsDictionary() + " " + inflater.getAdler();
        show("wrong dictionary", () -> { inflater.setDictionary(result); return null; });
        inflater.setDictionary(ByteBuffer.allocateDirect(words.length).put(words).flip());
        return asked + " " + new String(result, 0, inflater.inflate(result));
    }

    static String changeOfLevel() throws DataFormatException {
        ByteBuffer packed = ByteBuffer.allocateDirect(500), result = ByteBuffer.allocateDirect(500);
        Deflater deflater = new Deflater(Deflater.NO_COMPRESSION);
        deflater.setInput(ByteBuffer.allocateDirect(100));
        deflater.deflate(packed, Deflater.SYNC_FLUSH);
        int stored = packed.position();
        deflater.setLevel(Deflater.BEST_COMPRESSION);
        deflater.deflate(packed);
        deflater.setInput(new byte[300]);
        packed.put(drain(deflater, 3)).flip();
        Inflater inflater = new Inflater();
        inflater.setInput(packed);
        return stored + " " + (packed.limit() < 200) + " " + inflater.inflate(result) + " " + inflater.finished();
    }

    public static void main(String[] args) throws IOException {
        show("empty", () -> roundTrip(0, 1, false));
        show("byte by byte", () -> roundTrip(300, 1, true));
        show("in pieces", () -> roundTrip(300_000, 5000, false));
        show("at once", () -> roundTrip(300_000, 400_000, true));
        show("dictionary", Compression::dictionary);
        show("change of level", Compression::changeOfLevel);

        Inflater inflater = new Inflater(true);
        inflater.setInput(new byte[] {0, 2, 0, -3, -1, 'o', 'k', 7, 7, 7});
        show("corrupt", () -> inflater.inflate(new byte[10]));
        show("progress before it", () -> inflater.getBytesRead() + " " + inflater.getBytesWritten());
        inflater.reset();
        show("no input", () -> inflater.inflate(new byte[10]) + " " + inflater.needsInput());
        inflater.end();
        show("bad level", () -> new Deflater(42));

        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(sample(5000));
        }
        show("gzip", () -> Arrays.hashCode(new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes()));

        for (Checksum checksum : new Checksum[] {new CRC32(), new Adler32(), new CRC32C()}) {
            checksum.update(0x1FE);
            checksum.update(sample(999), 9, 900);
            checksum.update(ByteBuffer.allocateDirect(500).put(sample(500)).position(3));
            show(checksum.getClass().getSimpleName(), checksum::getValue);
        }
    }
}
