/** Garbage beside a large live set: a forest of two million nodes whose trees are replaced in turn. */
public class ForestChurn {
    record Tree(Tree left, Tree right, int value) {
        static Tree grow(int depth, int value) {
            if (depth == 0) return new Tree(null, null, value);
            return new Tree(grow(depth - 1, value * 2), grow(depth - 1, value * 2 + 1), value);
        }

        long sum() {
            return left == null ? value : value + left.sum() + right.sum();
        }
    }

    static int next;

    public static void main(String[] args) throws Throwable {
        Tree[] forest = new Tree[4000];
        for (int i = 0; i < forest.length; i++) forest[i] = Tree.grow(8, i);
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 600; i++) {
                next = (next + 1237) % forest.length;
                sum += forest[next].sum();
                forest[next] = Tree.grow(8, i);
                sum += Tree.grow(8, next).value();
            }
            return sum;
        });
    }
}
