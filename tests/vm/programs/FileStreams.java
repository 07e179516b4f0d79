import java.io.*;
import java.nio.file.Files;
import java.util.Arrays;

/** java.io's streams, RandomAccessFile and File, with their errors. */
public class FileStreams {
    static File root;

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
        System.out.println(label + ": " + String.valueOf(outcome).replace(root.toString(), "ROOT"));
    }

    static void streams(File file) throws IOException {
        try (var out = new FileOutputStream(file)) {
            out.write(0x141);
            out.write("-bcdef-".getBytes(), 1, 5);
            out.getFD().sync();
        }
        var out = new FileOutputStream(file, true);
        out.write(new byte[] {-1, 0});
        show("write outside", () -> { out.write(new byte[2], 1, 2); return null; });
        out.close();
        show("write closed", () -> { out.write(1); return null; });
        show("write nothing closed", () -> { out.write(new byte[0]); return null; });
        show("sync closed", () -> { out.getFD().sync(); return null; });

        var in = new FileInputStream(file);
        show("read", () -> in.read() + " " + in.available() + " " + in.skip(2) + " " + in.skip(-1));
        show("rest", () -> Arrays.toString(in.readAllBytes()));
        show("at the end", () -> in.read() + " " + in.read(new byte[1]) + " " + in.read(new byte[0]));
        show("past the end", () -> in.skip(10) + " " + in.available());
        show("before the start", () -> in.skip(-100));
        show("null", () -> in.read(null, 0, 1));
        show("outside", () -> in.read(new byte[1], 1, Integer.MAX_VALUE));
        in.close();
        show("closed", in::available);
        show("missing", () -> new FileInputStream(new File(root, "missing")));
        show("read a folder", () -> new FileInputStream(root));
        show("write a folder", () -> new FileOutputStream(root));
        show("below a file", () -> new FileOutputStream(new File(file, "x")));
    }

    static void randomAccess(File file) throws IOException {
        try (var data = new RandomAccessFile(file, "rwd")) {
            data.writeLong(Long.MIN_VALUE + 5);
            data.writeUTF("caf\u00e9");
            data.seek(0);
            show("values", () -> data.readLong() + " " + data.readUTF().length() + " " + data.length());
            data.setLength(4);
            show("shortened", () -> data.getFilePointer() + " " + data.read());
            data.setLength(40);
            show("lengthened", () -> data.getFilePointer() + " " + data.length());
        }
        try (var data = new RandomAccessFile(file, "r")) {
            show("write read-only", () -> { data.write(1); return null; });
        }
    }

    static void files(File file) throws IOException {
        File folder = new File(root, "folder"), other = new File(root, "other");
        show("mkdir", () -> folder.mkdir() + " " + folder.mkdir() + " " + folder.isDirectory() + " " + folder.isFile());
        show("create", () -> other.createNewFile() + " " + other.createNewFile() + " " + other.length());
        show("create below nothing", () -> new File(root, "a/b").createNewFile());
        show("time", () -> other.setLastModified(1_234_567_890_123L) + " " + other.lastModified());
        show("execute", () -> other.canExecute() + " " + other.setExecutable(true) + " " + other.canExecute());
        show("read-only", () -> other.setReadOnly() + " " + Files.getPosixFilePermissions(other.toPath()).size());
        show("rename", () -> other.renameTo(new File(folder, "moved")) + " " + other.renameTo(file));
        show("missing", () -> other.exists() + " " + other.length() + " " + other.lastModified() + " " + other.list());
        show("list", () -> Arrays.stream(root.list()).sorted().toList());
        show("delete a full folder", folder::delete);
        show("space", () -> root.getTotalSpace() >= root.getFreeSpace() && root.getTotalSpace() > 0);

        Files.createSymbolicLink(new File(root, "link").toPath(), new File(folder, "moved").toPath());
        Files.createSymbolicLink(new File(root, "dangling").toPath(), other.toPath());
        for (String name : new String[] {"link", "dangling", "folder/../x/./y/../z", "link/x", "folder/."}) {
            show("canonical " + name, () -> new File(root, name).getCanonicalPath());
        }
        show("canonical above the top", () -> new File("/../no such folder/..").getCanonicalPath());
    }

    static void subclassesReuseFieldNames(File file) throws IOException {
        show("own path", () -> new File(file.getPath()) { String path = "elsewhere"; }.length());
        try (var in = new FileInputStream(file) { int fd = -1; }) {
            show("own fd", in::read);
        }
    }

    static boolean delete(File file) {
        if (file.isDirectory()) Arrays.stream(file.listFiles()).forEach(FileStreams::delete);
        return file.delete();
    }

    public static void main(String[] args) throws IOException {
        root = Files.createTempDirectory("streams").toFile().getCanonicalFile();
        streams(new File(root, "stream"));
        randomAccess(new File(root, "random"));
        files(new File(root, "stream"));
        subclassesReuseFieldNames(new File(root, "stream"));
        show("deleted", () -> delete(root));
    }
}
