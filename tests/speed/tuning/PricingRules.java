import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/** Closures: rules composed from predicates, each of which makes a capturing lambda per purchase. */
public class PricingRules {
    record Purchase(long cents, int quantity, boolean member) {}

    interface Rule {
        LongUnaryOperator adjustment(Purchase purchase);

        default Rule when(Predicate<Purchase> condition) {
            return purchase -> condition.test(purchase) ? adjustment(purchase) : LongUnaryOperator.identity();
        }

        default Rule then(Rule next) {
            return purchase -> adjustment(purchase).andThen(next.adjustment(purchase));
        }
    }

    static Rule percentOff(int percent) {
        return purchase -> cents -> cents * (100 - percent) / 100;
    }

    static Rule perItem(long fee) {
        return purchase -> cents -> cents + fee * purchase.quantity();
    }

    public static void main(String[] args) throws Throwable {
        Predicate<Purchase> bulk = purchase -> purchase.quantity() > 10, dear = purchase -> purchase.cents() > 5000;
        Rule rules = percentOff(10).when(bulk.and(dear))
            .then(percentOff(5).when(Purchase::member))
            .then(perItem(30).when(bulk.or(dear).negate()))
            .then(perItem(2));
        List<Purchase> purchases = new ArrayList<>();
        for (int i = 0; i < 40_000; i++) purchases.add(new Purchase(i * 37L % 9000, i % 17, i % 3 == 0));
        Timing.measure(() -> {
            long[] total = {0};
            purchases.forEach(purchase -> total[0] += rules.adjustment(purchase).applyAsLong(purchase.cents()));
            return total[0];
        });
    }
}
