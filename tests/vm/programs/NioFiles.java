import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.*;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** java.nio.file and FileChannel, with their errors. */
public class NioFiles {
    static Path root;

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

    static void paths() throws IOException {
        Path folder = Files.createDirectories(root.resolve("a/b")), file = folder.resolve("text");
        Files.write(file, List.of("one", "two"));
        Files.writeString(file, "three", APPEND);
        show("lines", () -> Files.readAllLines(file));
        show("missing", () -> Files.size(root.resolve("missing")));
        show("exists", () -> Files.createFile(file));
        show("not empty", () -> Files.deleteIfExists(folder));
        show("not a folder", () -> Files.list(file));
        show("read a folder", () -> Files.readAllBytes(folder));
        show("not a link", () -> Files.readSymbolicLink(file));
        show("access", () -> Files.isReadable(file) + " " + Files.isExecutable(file) + " " + Files.notExists(root.resolve("x")));

        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2001-02-03T04:05:06.123456Z")));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        var extended = Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
        show("extended", () -> extended.write("colour", bytes("red")) + " " + extended.list() + extended.size("colour"));
        show("too little room", () -> extended.read("colour", ByteBuffer.allocate(1)));
        Path copy = Files.copy(file, root.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        show("copied", () -> Files.getLastModifiedTime(copy) + " " + Files.mismatch(file, copy));
        show("copied extended", () -> new String((byte[]) Files.getAttribute(copy, "user:colour")));
        show("removed extended", () -> { extended.delete("colour"); return extended.list(); });
        show("permissions", () -> PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)));
        show("owner", () -> Files.getOwner(Files.setOwner(copy, Files.getOwner(file))).equals(Files.getOwner(root)));
        show("no such user", () -> root.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("no such user"));
        show("moved", () -> Files.move(copy, root.resolve("moved"), StandardCopyOption.ATOMIC_MOVE));

        Path link = Files.createSymbolicLink(root.resolve("link"), Path.of("a/b/text"));
        Path loop = Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
        show("link", () -> Files.readSymbolicLink(link) + " " + link.toRealPath() + " " + Files.isRegularFile(link, NOFOLLOW_LINKS));
        show("loop", loop::toRealPath);
        show("real path below a file", () -> file.resolve("..").toRealPath());
        show("hard link", () -> Files.isSameFile(Files.createLink(root.resolve("hard"), file), link));
        show("links", () -> Files.getAttribute(file, "unix:nlink"));
        show("walk", () -> Files.walk(root).map(root::relativize).sorted().toList());
        show("store", () -> Files.getFileStore(root).type() + " " + (Files.getFileStore(root).getTotalSpace() > 0));
        try (var stream = Files.newDirectoryStream(root)) {
            if (stream instanceof SecureDirectoryStream<Path> secure) {
                secure.move(Path.of("hard"), secure, Path.of("renamed"));
                show("relative", () -> secure.getFileAttributeView(Path.of("renamed"), BasicFileAttributeView.class).readAttributes().size());
                secure.deleteFile(Path.of("renamed"));
                show("relative missing", () -> secure.newByteChannel(Path.of("renamed"), java.util.Set.of(READ)));
            }
        }
    }

    static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes());
    }

    static void channels() throws IOException {
        Path file = root.resolve("channel"), target = root.resolve("target");
        try (var channel = FileChannel.open(file, CREATE, READ, WRITE);
                var other = FileChannel.open(target, CREATE, WRITE)) {
            show("gather", () -> channel.write(new ByteBuffer[] {bytes("abc"), bytes("defgh")}));
            show("write at", () -> channel.write(bytes("XY"), 1) + " " + channel.position() + " " + channel.size());
            ByteBuffer[] parts = {ByteBuffer.allocateDirect(2), ByteBuffer.allocate(10)};
            show("scatter", () -> channel.position(1).read(parts) + " " + parts[0].get(1) + " " + parts[1].get(0));
            show("at the end", () -> channel.read(parts) + " " + channel.read(parts[1]) + " " + channel.read(parts[1], 99));
            show("transfer", () -> channel.transferTo(2, 100, other) + " " + Files.readString(target));
            var shared = channel.map(FileChannel.MapMode.READ_WRITE, 3, 8);
            shared.put("mapped!!".getBytes());
            shared.force().load();
            channel.map(FileChannel.MapMode.PRIVATE, 0, 2).put((byte) '?');
            show("mapped", () -> Files.readString(file) + " " + shared.isLoaded());
            try (var lock = channel.lock()) {
                show("locked twice", channel::tryLock);
            }
            show("shared lock", () -> channel.tryLock(0, 2, true));
            channel.truncate(2).force(true);
            show("truncated", () -> channel.size() + " " + channel.position());
        }
    }

    public static void main(String[] args) throws IOException {
        root = Files.createTempDirectory("nio").toRealPath();
        paths();
        channels();
        for (Path path : Files.walk(root).sorted(Comparator.reverseOrder()).toList()) Files.delete(path);
        show("deleted", () -> Files.exists(root));
    }
}
