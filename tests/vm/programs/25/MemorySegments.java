import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Native memory, and closing an arena that another thread is using. */
public class MemorySegments {
    static volatile boolean reading;

    public static void main(String[] args) throws Exception {
        Arena arena = Arena.ofShared();
        MemorySegment segment = arena.allocateFrom(JAVA_LONG, 1, 2, 3);
        System.out.println(segment.getAtIndex(JAVA_LONG, 2) + " " + arena.allocateFrom("text").getString(1));
        Thread reader = Thread.ofPlatform().start(() -> {
            try {
                while (segment.get(JAVA_LONG, 0) == 1) reading = true;
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        });
        while (!reading) Thread.yield();
        arena.close();
        reader.join();
    }
}
