import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Lambdas and every kind of method reference, linked by the JDK's LambdaMetafactory. */
public class Lambdas {
    interface Marker {}

    static class Base {
        String name() {
            return "base";
        }
    }

    static class Derived extends Base {
        private int calls;

        @Override
        String name() {
            Supplier<String> inherited = super::name;
            IntSupplier counter = () -> ++calls;
            return inherited.get() + counter.getAsInt();
        }
    }

    static Supplier<String> constant() {
        return () -> "constant";
    }

    static Supplier<String> capture(byte b, long l, Object o, double d, char c) {
        return () -> b + " " + l + " " + o + " " + d + " " + c;
    }

    public static void main(String[] args) {
        System.out.println(constant().get() + " " + (constant() == constant()));
        Supplier<String> first = capture((byte) -1, 1L << 40, List.of(1), 2.5, 'c');
        Supplier<String> second = capture((byte) 1, 2, null, -0d, 'd');
        System.out.println(first.get() + "; " + second.get() + "; " + (first.getClass() == second.getClass()));
        System.out.println(first.getClass().isHidden() + " " + first.getClass().getNestHost());

        ToLongFunction<String> widened = Integer::parseInt;
        Function<Base, String> unbound = Base::name;
        Function<List<?>, Integer> throughInterface = List::size;
        Function<Integer, List<String>> constructor = ArrayList::new;
        IntFunction<long[]> array = long[]::new;
        BiFunction<Integer, Integer, Long> boxed = Math::multiplyFull;
        System.out.println(widened.applyAsLong("-12") + " " + unbound.apply(new Derived()) + " "
            + constructor.andThen(throughInterface).apply(4) + " " + array.apply(3).length + " "
            + boxed.apply(1 << 30, 8));

        Function<Integer, Function<Integer, Integer>> curried = a -> b -> a * 10 + b;
        System.out.println(curried.apply(4).apply(2));
        Runnable marked = (Runnable & Marker & Serializable) () -> System.out.println("marked");
        marked.run();
        System.out.println((marked instanceof Marker) + " " + (marked instanceof Serializable));

        try {
            ((Function) unbound).apply("not a Base");
        } catch (ClassCastException e) {
            System.out.println(e);
        }
        Runnable failing = () -> {
            throw new IllegalStateException("the proxy's frame is hidden");
        };
        try {
            failing.run();
        } catch (IllegalStateException e) {
            e.printStackTrace(System.out);
        }
    }
}
