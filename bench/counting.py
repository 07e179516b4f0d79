"""Counts one benchmark. How often it runs follows from bytecodes alone, never from a clock."""

from contextlib import nullcontext
from typing import Any

from msgspec import structs

from indybench.bench.attribution.places import Places
from indybench.bench.harness import Trial
from indybench.bench.jobs import Count, Counted
from indybench.core.counts import Counts
from indybench.core.vm import Vm
from indybench.reports.record import Calls, Plan, Totals

FULL_WARMUP = 256
"""The JDK changes reflective calls and method handles at their 16th, 30th and 128th call."""
_MEASURED = 256

# The parts of the budget that warm-up and measuring may spend.
_WARMUP_DIVISOR = 200
_MEASURING_DIVISOR = 1000
_LONGER_WINDOWS = {1024: 4000, 4096: 20_000}
"""Cheap invocations are measured more often, so that a rare cost falls among them. Each has its divisor."""

_LATE_ATTEMPTS = 4


def count(vm: Vm, job: Count, places: Places) -> Counted | Plan:
    """Follows the plan, or makes one.

    If linking disturbed the measurement, returns a plan that gets past it, to be followed in a new process.
    That way every result is exactly what following its plan gives.
    """
    recipe, params, budget, plan = job
    vm.set_budget(budget)
    trial = Trial(vm, recipe, params)
    with trial.iteration():
        cold = measure(vm, trial, 1)
        chosen = repeat_warmup(trial, plan) if plan else _warm_up(vm, trial, budget)
    chosen = structs.replace(chosen, operations_per_invocation=recipe.operations_per_invocation)
    with trial.iteration():
        counts = measure(vm, trial, chosen.measured)
        if plan is None and _links(counts) and (later := _plan_past_linking(vm, trial, chosen)):
            return later
    trial.finish()
    return Counted(chosen, to_totals(counts), to_totals(cold), places.sites(counts.lines))


def to_totals(counts: Counts) -> Totals:
    figures: dict[str, Any] = counts._asdict() | {"calls": Calls(**counts.calls._asdict())}
    return Totals(**{name: figures[name] for name in Totals.__struct_fields__})


def measure(vm: Vm, trial: Trial, invocations: int) -> Counts:
    vm.reseed()
    trial.invoke(invocations, vm.counting)
    return vm.take_counts()


def _warm_up(vm: Vm, trial: Trial, budget: int) -> Plan:
    """Doubles the number of invocations while it can afford to. The cold one says nothing of the price."""

    def batch(invocations: int) -> Counts:
        with vm.counting():  # Level.Invocation fixtures have to be afforded too
            trial.invoke(invocations, nullcontext)
        return vm.take_counts()

    done, spent, price, allocated = 1, 0, 0, 0
    while done < FULL_WARMUP and spent + done * price <= budget // _WARMUP_DIVISOR:
        counts = batch(done)
        work = counts.bytecodes + counts.adapter_bytecodes + counts.copied_bytes // 8
        done, spent, price, allocated = 2 * done, spent + work, work // done, counts.bytes // done
    cut_short = done < FULL_WARMUP
    # What one invocation links, the next may be the first to run, and that is dearer than running it again.
    for _ in range(_LATE_ATTEMPTS):
        if not (cut_short and _links(counts)):
            break
        done, counts = done + 1, batch(1)

    measured = _affordable(_MEASURED, price, budget // _MEASURING_DIVISOR)
    for most, divisor in _LONGER_WINDOWS.items() if trial.runs_in_batches else ():
        measured = max(measured, _affordable(most, price + allocated // 8, budget // divisor))
    return Plan(warmup=done, measured=measured, warmup_cut_short=cut_short)


def _affordable(invocations: int, price: int, allowance: int) -> int:
    while invocations > 1 and invocations * price > allowance:
        invocations //= 2
    return invocations


def repeat_warmup(trial: Trial, plan: Plan) -> Plan:
    """In the same batches as when the plan was made."""
    done = 1
    while done < plan.warmup:
        batch = done if 2 * done <= plan.warmup else 1
        trial.invoke(batch, nullcontext)
        done += batch
    return plan


def _plan_past_linking(vm: Vm, trial: Trial, plan: Plan) -> Plan | None:
    """None if linking goes on and on: then it is part of what an operation costs."""
    for attempt in range(1, _LATE_ATTEMPTS + 1):
        trial.invoke(1, nullcontext)  # the first run of what was linked
        if not _links(measure(vm, trial, plan.measured)):
            return structs.replace(plan, warmup=plan.warmup + attempt * (plan.measured + 1))
    return None


def _links(counts: Counts) -> bool:
    """Whether a class was defined, a call site was linked or a method handle changed its form."""
    return bool(counts.classes_loaded or counts.classes_spun or counts.bootstrap_calls) or any(
        line.method == "updateForm" and line.class_name == "java.lang.invoke.MethodHandle"
        for line in counts.lines
    )
