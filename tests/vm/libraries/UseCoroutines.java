import java.util.stream.IntStream;
import kotlinx.coroutines.*;
import kotlinx.coroutines.channels.BufferOverflow;
import kotlinx.coroutines.flow.FlowKt;

public class UseCoroutines {
    public static void main(String[] args) throws Exception {
        var numbers = FlowKt.asFlow(IntStream.range(0, 5000).toArray());
        var flow = FlowKt.flowOn(FlowKt.buffer(numbers, 4, BufferOverflow.SUSPEND), Dispatchers.getDefault());
        Integer count = BuildersKt.runBlocking(Dispatchers.getIO(), (scope, rest) -> FlowKt.count(flow, rest));
        Object late = BuildersKt.runBlocking(Dispatchers.getDefault(), (scope, rest) ->
            TimeoutKt.withTimeoutOrNull(20, (inner, innerRest) -> DelayKt.awaitCancellation(innerRest), rest));
        System.out.println(count + " " + late);
    }
}
