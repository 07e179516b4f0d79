"""Runs a counted benchmark again with tracing on, for what plain counting does not keep."""

from contextlib import nullcontext

from indybench.bench.attribution import profiles
from indybench.bench.attribution.places import Places
from indybench.bench.counting import measure, repeat_warmup, to_totals
from indybench.bench.errors import BenchError
from indybench.bench.harness import Trial
from indybench.bench.jobs import Internals, Replay, Replayed
from indybench.core.trace import Trace
from indybench.core.vm import Vm
from indybench.reports.record import Totals


def replay(vm: Vm, job: Replay, places: Places) -> Replayed:
    inherited = len(vm.spun_classes())
    cold, warm = trace_again(vm, job)
    internals = None
    if job.internals:
        ran = {method.owner for method in warm.executions}
        spun = [cls for index, cls in enumerate(vm.spun_classes()) if index >= inherited or cls in ran]
        files = [(cls.file.name, cls.file.data) for cls in spun if cls.file]
        internals = Internals([*profiles.listings(warm, places)], files)
    return Replayed(warm.peak_live_bytes, profiles.profile(cold, warm, places), internals)


def trace_again(vm: Vm, job: Replay) -> tuple[Trace, Trace]:
    """Takes every step that counting took. Returns the traces of the first and the measured invocations."""
    vm.start_tracing()
    vm.set_budget(job.budget)
    trial = Trial(vm, job.recipe, job.params)
    with trial.iteration():
        vm.reseed()
        # Tracing the first invocation is slow, and tells only what its call sites cost to link.
        trial.invoke(1, vm.counting if job.cold.bootstrap_calls else nullcontext)
        vm.drop_counts()
        cold = vm.take_trace()
        repeat_warmup(trial, job.plan)
    with trial.iteration():
        totals = to_totals(measure(vm, trial, job.plan.measured))
        warm = vm.take_trace()
    trial.finish()
    for name in Totals.__struct_fields__:
        if (again := getattr(totals, name)) != (first := getattr(job.totals, name)):
            raise BenchError(
                f"it counted {name} as {again} after {first} the first time. "
                "Does the benchmark read something that changes, such as a file?"
            )
    return cold, warm
