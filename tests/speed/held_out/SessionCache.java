import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Garbage beside a large live set: a cache of 300,000 sessions that evicts the least recently used. */
public class SessionCache {
    static final int CAPACITY = 300_000;

    record Session(String user, List<Long> visits) {}

    static final Map<Integer, Session> sessions = new LinkedHashMap<>(CAPACITY * 2, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Integer, Session> eldest) {
            return size() > CAPACITY;
        }
    };
    static int seed;

    static long visit(int id) {
        Session session = sessions.computeIfAbsent(id, key -> new Session("user-" + key, new ArrayList<>()));
        session.visits().add((long) seed);
        return session.visits().size() + session.user().length();
    }

    public static void main(String[] args) throws Throwable {
        for (int id = 0; id < CAPACITY; id++) visit(id);
        Timing.measure(() -> {
            long sum = 0;
            for (int i = 0; i < 40_000; i++) {
                seed = seed * 1_664_525 + 1_013_904_223;
                sum += visit((seed >>> 8) % (3 * CAPACITY));
            }
            return sum;
        });
    }
}
