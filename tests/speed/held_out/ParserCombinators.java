import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;

/** Closures: arithmetic parsed by monadic combinators. */
public class ParserCombinators {
    record Parsed<T>(T value, int end) {}

    interface Parser<T> {
        Optional<Parsed<T>> parse(String text, int at);

        default <U> Parser<U> then(Function<T, Parser<U>> next) {
            return (text, at) -> parse(text, at).flatMap(first -> next.apply(first.value()).parse(text, first.end()));
        }

        default Parser<T> or(Parser<T> other) {
            return (text, at) -> parse(text, at).or(() -> other.parse(text, at));
        }
    }

    static <T> Parser<T> give(T value) {
        return (text, at) -> Optional.of(new Parsed<>(value, at));
    }

    static Parser<Character> character(IntPredicate wanted) {
        return (text, at) -> at < text.length() && wanted.test(text.charAt(at))
            ? Optional.of(new Parsed<>(text.charAt(at), at + 1))
            : Optional.empty();
    }

    static Parser<Long> rest(long left, char symbol, Parser<Long> operand, LongBinaryOperator operator) {
        return character(c -> c == symbol)
            .then(ignored -> operand)
            .then(right -> rest(operator.applyAsLong(left, right), symbol, operand, operator))
            .or(give(left));
    }

    static final Parser<Long> FACTOR = character(Character::isDigit).then(digit -> give((long) digit - '0'))
        .or(character(c -> c == '(')
            .then(open -> ParserCombinators.SUM)
            .then(value -> character(c -> c == ')').then(close -> give(value))));
    static final Parser<Long> PRODUCT = FACTOR.then(first -> rest(first, '*', FACTOR, (a, b) -> a * b));
    static final Parser<Long> SUM = PRODUCT.then(first -> rest(first, '+', PRODUCT, Long::sum));

    public static void main(String[] args) throws Throwable {
        String text = "(1+2*3)*(4+(5*6+7)*8)+9*".repeat(4) + "2";
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 400; i++) sum += SUM.parse(text, 0).orElseThrow().value();
            return sum;
        });
    }
}
