import java.util.function.*;

/** The only seed that is compiled for Java 17. */
public class Modern implements IntToLongFunction {
    sealed interface Term permits Pair, Unit {
        default int weight() {
            return twice(1);
        }

        private int twice(int n) {
            return 2 * n;
        }
    }

    record Pair(int left, String right) implements Term {
        public int weight() {
            return Term.super.weight() + left;
        }
    }

    enum Unit implements Term { ONE, TWO }

    private int secret = 5;

    public long applyAsLong(int n) {
        IntSupplier closure = () -> n + secret;
        Function<Term, Integer> weigh = Term::weight;
        Term term = n < 2 ? Unit.values()[n] : new Pair(n, Modern.class.getName());
        return closure.getAsInt() + weigh.apply(term) + (term instanceof Pair pair ? pair.right().length() : 0);
    }
}
