package dispatch;

/**
 * The values of an imaginary dynamic language: eight classes, each with its own {@code lessThan}.
 * Callers in that language know only the method's name.
 */
public abstract class Quantity {
    int amount;

    public abstract boolean lessThan(Object other);

    /** A quantity of the class with this number, from 0 to 7. */
    static Quantity of(int type, int amount) {
        Quantity quantity = switch (type) {
            case 0 -> new Metres();
            case 1 -> new Grams();
            case 2 -> new Seconds();
            case 3 -> new Amperes();
            case 4 -> new Kelvins();
            case 5 -> new Moles();
            case 6 -> new Candelas();
            case 7 -> new Radians();
            default -> throw new IllegalArgumentException("no type " + type);
        };
        quantity.amount = amount;
        return quantity;
    }

    static int amountOf(Object quantity) {
        return ((Quantity) quantity).amount;
    }

    public static final class Metres extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Grams extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Seconds extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Amperes extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Kelvins extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Moles extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Candelas extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }

    public static final class Radians extends Quantity {
        @Override
        public boolean lessThan(Object other) {
            return amount < amountOf(other);
        }
    }
}
