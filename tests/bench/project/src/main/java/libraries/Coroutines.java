package libraries;

import java.util.stream.IntStream;
import kotlin.coroutines.*;
import kotlinx.coroutines.*;
import kotlinx.coroutines.channels.BufferOverflow;
import kotlinx.coroutines.flow.*;
import org.openjdk.jmh.annotations.*;

@State(Scope.Thread)
public class Coroutines {
    final Flow<Integer> numbers = FlowKt.asFlow(IntStream.range(0, 100).toArray());

    @Benchmark public int flow() throws Exception { return count(numbers); }
    @Benchmark public int channel() throws Exception { return count(FlowKt.buffer(numbers, 4, BufferOverflow.SUSPEND)); }
    @Benchmark public int pooled() throws Exception { return count(FlowKt.flowOn(numbers, Dispatchers.getDefault())); }

    private static int count(Flow<Integer> flow) throws InterruptedException {
        return BuildersKt.<Integer>runBlocking(EmptyCoroutineContext.INSTANCE, (scope, rest) -> FlowKt.count(flow, rest));
    }
}
