package teams;

import java.util.*;
import java.util.concurrent.*;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.*;

/** Throws a sorted log of what its threads were given, once they have all torn their states down. */
@Threads(4)
@OperationsPerInvocation(5)
public class Teams {
    static final List<String> LOG = Collections.synchronizedList(new ArrayList<>());
    static final CyclicBarrier ALL = new CyclicBarrier(6);

    @State(Scope.Benchmark)
    public static class Everyone {
        @Param("7") int size;

        @Setup public void describe(BenchmarkParams p) {
            LOG.add("benchmark " + List.of(p.getBenchmark(), p.getThreads(), Arrays.toString(p.getThreadGroups()),
                    p.getThreadGroupLabels(), p.getParam("size"), p.getOpsPerInvocation(), p.getJmhVersion()));
        }

        @Setup(Level.Iteration) public void begin(IterationParams p) { LOG.add("iteration " + p.getType()); }
    }

    @State(Scope.Group)
    public static class Team {
        final Set<Integer> members = new ConcurrentSkipListSet<>();

        @Setup public void form(ThreadParams p) { LOG.add("group " + p.getGroupIndex()); }
    }

    @State(Scope.Thread)
    @AuxCounters
    public static class Tally {
        public int calls;

        @Setup(Level.Iteration) public void spoil() { calls = 100; }
    }

    @State(Scope.Thread)
    public static class Own {
        Thread thread;
        String seen = "";

        @Setup public void meet() throws Exception {
            thread = Thread.currentThread();
            ALL.await();
        }

        @TearDown public void report(ThreadParams p, Team team) throws Exception {
            ALL.await();
            LOG.add("thread " + List.of(p.getThreadIndex(), p.getThreadCount(), p.getGroupIndex(), p.getGroupCount(),
                    p.getSubgroupIndex(), p.getSubgroupCount(), p.getGroupThreadIndex(), p.getGroupThreadCount(),
                    p.getSubgroupThreadIndex(), p.getSubgroupThreadCount(), team.members, seen));
            ALL.await();
            throw new IllegalStateException("<" + String.join("|", LOG.stream().sorted().toList()) + ">");
        }
    }

    @Benchmark @Group("mixed")
    public void write(Everyone everyone, Team team, Own own, ThreadParams p) {
        team.members.add(p.getThreadIndex());
        own.seen += "write " + (own.thread == Thread.currentThread());
    }

    @Benchmark @Group("mixed") @GroupThreads(2)
    public void read(Everyone everyone, Team team, Own own, Tally tally, ThreadParams p) {
        team.members.add(p.getThreadIndex());
        own.seen += "read " + tally.calls++;
    }
}
