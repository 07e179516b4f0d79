"""Builders of records with chosen figures."""

from msgspec.structs import replace

from indybench.reports.profile import Allocation, Frame, Origin, Place, Profile
from indybench.reports.record import (
    Benchmark,
    Calls,
    Fork,
    Jdk,
    Machine,
    Plan,
    Results,
    Status,
    Timing,
    Totals,
)

PLAN = Plan(warmup=200, measured=1000)
AWKWARD_TEXTS = [
    "a,b",
    'say "hi"',
    "k=v",
    "[bold]x[/]",
    "</script><img src=x>",
    "Main$$Lambda$1",
    "크기",
    "{{ 7*7 }}",
    "#000004",
    "two\nlines",
    "",
]


def totals(**counts):
    return Totals(**dict.fromkeys(Totals.__struct_fields__, 0) | {"calls": Calls()} | counts)


def timing(*forks):
    return Timing(forks=tuple(Fork(operations=100, samples_ns=tuple(map(float, each))) for each in forks))


def measured(name="p.C.m", params=None, *, plan=PLAN, cold=None, vm_timing=None, **counts):
    """Counts are totals, over 1,000 operations unless the plan says otherwise."""
    return Benchmark(
        name=name,
        params=params or {},
        status=Status.OK,
        plan=plan,
        totals=totals(**counts),
        cold=cold,
        vm_timing=vm_timing,
    )


def failed(name="p.C.m", error="java.lang.IllegalStateException: boom", status=Status.FAILED):
    return Benchmark(name=name, status=status, error=error)


def results(*benchmarks, jdk="17.0.15+6", **fields):
    defaults = {
        "indybench": "0.1.0",
        "counting_rules": 1,
        "created": "2025-01-02T03:04:05Z",
        "machine": Machine(system="Linux", architecture="x86_64", processor="Some CPU", cores=2),
    }
    return Results(**defaults | fields, jdk=Jdk(version=jdk, vendor="Debian"), benchmarks=benchmarks)


def profiled(benchmark, *allocations):
    """Each allocation is a cause, then bytes and escaping bytes per operation. Their lines start at 7."""
    origin, operations = Origin.USER, benchmark.plan.operations
    made = []
    for line, (cause, size, escaping) in enumerate(allocations, start=7):
        place = Place(
            class_name=benchmark.class_name, method=benchmark.method, file="C.java", line=line, origin=origin
        )
        counts = {"objects": operations, "bytes": size * operations, "escaping_bytes": escaping * operations}
        made.append(Allocation(cause=cause, type="p.Made", place=place, user_place=place, **counts))
    frames = [Frame(name=benchmark.name, origin=origin, bytecodes=benchmark.totals.bytecodes)]
    frames += [
        Frame(caller=0, name=f"p.{each.cause}.<init>", origin=origin, bytes=each.bytes) for each in made
    ]
    return replace(
        benchmark,
        totals=replace(
            benchmark.totals, bytes=sum(each.bytes for each in made), objects=len(made) * operations
        ),
        profile=Profile(allocations=tuple(made), frames=tuple(frames)),
    )
