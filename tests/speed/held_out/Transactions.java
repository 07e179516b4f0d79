import java.util.ArrayDeque;
import java.util.Deque;

/** Exceptions as control flow: nested transactions that roll back through try-with-resources. */
public class Transactions {
    static final class Overdrawn extends RuntimeException {
        final int account;

        Overdrawn(int account) {
            super(null, null, false, false);
            this.account = account;
        }
    }

    private final long[] balances = {900, 20, 400, 0, 75, 3000, 10};
    private final Deque<Runnable> undo = new ArrayDeque<>();

    final class Transaction implements AutoCloseable {
        private final int mark = undo.size();
        boolean committed;

        @Override
        public void close() {
            while (!committed && undo.size() > mark) undo.pop().run();
        }
    }

    void adjust(int account, long amount) {
        if (balances[account] + amount < 0) throw new Overdrawn(account);
        balances[account] += amount;
        undo.push(() -> balances[account] -= amount);
    }

    void relay(int from, int hops, long amount) {
        try (Transaction transaction = new Transaction()) {
            adjust(from + 1, amount);
            adjust(from, -amount);
            if (hops > 0) relay(from + 1, hops - 1, amount * 2);
            transaction.committed = true;
        }
    }

    public static void main(String[] args) throws Throwable {
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 25_000; i++) {
                Transactions bank = new Transactions();
                try {
                    bank.relay(i % 7, i % 4, i % 60);
                } catch (Overdrawn e) {
                    sum += e.account;
                } catch (ArrayIndexOutOfBoundsException e) {
                    sum--;
                }
                sum += bank.balances[2];
            }
            return sum;
        });
    }
}
