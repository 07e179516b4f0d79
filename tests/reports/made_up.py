"""Builders of records with chosen figures."""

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
