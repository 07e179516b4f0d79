"""Runs a counted benchmark again with tracing on, for what plain counting does not keep."""

from collections import Counter
from contextlib import nullcontext

from indybench.bench.counting import measure, repeat_warmup, to_totals
from indybench.bench.errors import BenchError
from indybench.bench.harness import Trial
from indybench.bench.jobs import Replay, Replayed
from indybench.core.trace import Trace
from indybench.core.vm import Vm
from indybench.reports.record import Totals


def replay(vm: Vm, job: Replay) -> Replayed:
    trace = trace_again(vm, job)
    instances: Counter[str] = Counter()
    for allocation in trace.allocations:
        instances[allocation.cls.java_name] += allocation.objects
    return Replayed(trace.peak_live_bytes, instances)


def trace_again(vm: Vm, job: Replay) -> Trace:
    """Takes every step that counting took, and returns the trace of the measured invocations."""
    vm.start_tracing()
    vm.set_budget(job.budget)
    trial = Trial(vm, job.recipe, job.params)
    with trial.iteration():
        vm.reseed()
        trial.invoke(1, nullcontext)  # the cold one, whose linking would take long to trace
        repeat_warmup(trial, job.plan)
    with trial.iteration():
        totals = to_totals(measure(vm, trial, job.plan.measured))
        trace = vm.take_trace()
    trial.finish()
    for name in Totals.__struct_fields__:
        if (again := getattr(totals, name)) != (first := getattr(job.totals, name)):
            raise BenchError(
                f"it counted {name} as {again} after {first} the first time. "
                "Does the benchmark read something that changes, such as a file?"
            )
    return trace
