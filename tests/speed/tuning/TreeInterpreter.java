/** Megamorphic calls: a syntax tree that counts Collatz steps by evaluating itself. */
public class TreeInterpreter {
    interface Node {
        long evaluate(long[] frame);
    }

    record Literal(long value) implements Node {
        public long evaluate(long[] frame) { return value; }
    }

    record Load(int slot) implements Node {
        public long evaluate(long[] frame) { return frame[slot]; }
    }

    record Store(int slot, Node value) implements Node {
        public long evaluate(long[] frame) { return frame[slot] = value.evaluate(frame); }
    }

    record Binary(Node left, char operator, Node right) implements Node {
        public long evaluate(long[] frame) {
            long a = left.evaluate(frame), b = right.evaluate(frame);
            return switch (operator) {
                case '+' -> a + b;
                case '*' -> a * b;
                case '/' -> a / b;
                case '%' -> a % b;
                case '>' -> a > b ? 1 : 0;
                default -> throw new IllegalStateException("operator " + operator);
            };
        }
    }

    record If(Node test, Node yes, Node no) implements Node {
        public long evaluate(long[] frame) { return (test.evaluate(frame) != 0 ? yes : no).evaluate(frame); }
    }

    record While(Node test, Node... body) implements Node {
        public long evaluate(long[] frame) {
            while (test.evaluate(frame) != 0) {
                for (Node statement : body) statement.evaluate(frame);
            }
            return 0;
        }
    }

    public static void main(String[] args) throws Throwable {
        Node start = new Load(0), n = new Load(1), steps = new Load(2), one = new Literal(1), two = new Literal(2);
        Node next = new If(
            new Binary(n, '%', two), new Binary(new Binary(n, '*', new Literal(3)), '+', one), new Binary(n, '/', two));
        Node program = new While(
            new Binary(new Literal(2000), '>', start),
            new Store(1, new Store(0, new Binary(start, '+', one))),
            new While(new Binary(n, '>', one), new Store(1, next), new Store(2, new Binary(steps, '+', one))));
        Timing.measure(() -> {
            long[] frame = new long[3];
            program.evaluate(frame);
            return frame[2];
        });
    }
}
