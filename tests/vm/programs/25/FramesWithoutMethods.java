import java.util.List;

/** A walk that asks only for classes, over several batches. */
public class FramesWithoutMethods {
    static List<String> descend(int depth) {
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.DROP_METHOD_INFO);
        return depth > 0 ? descend(depth - 1) : walker.walk(frames -> frames.map(Object::toString).toList());
    }

    public static void main(String[] args) {
        System.out.println(descend(70));
    }
}
