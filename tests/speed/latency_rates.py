"""Measures how often the latency gate raises an alarm, on real runs of unchanged and of slowed code.

    python tests/speed/latency_rates.py [--runs 8] [--forks 5] [--work 125 150 200]

Each round is a whole run of latency/Dial.java at every amount of work. Every round is compared with every
other, so the comparisons are not independent: read the rates with the number of runs in mind.
"""

import argparse
from collections import Counter
from itertools import permutations
from pathlib import Path
from statistics import median

from msgspec import structs

import indybench
from indybench.reports.latency import Pace, compare_latency

SUITE = Path(__file__).with_name("latency")


def measure(percent, forks):
    """Without the parameter, so that more work looks like a change to the same benchmarks."""
    results = indybench.run(SUITE, params={"percent": percent}, hotspot=forks > 0, jmh=f"-f {max(1, forks)}")
    return edited(results, params={})


def edited(results, **changes):
    return structs.replace(
        results, benchmarks=tuple(structs.replace(b, **changes) for b in results.benchmarks)
    )


def summarise(metric, percent, comparisons):
    outcomes = [outcome for each in comparisons for outcome in each]
    paces = Counter(outcome.pace for outcome in outcomes)
    alarms = sum(each[0].pace is Pace.SLOWER for each in comparisons)
    ratio = median(outcome.after_ns / outcome.before_ns for outcome in outcomes)
    shares = ", ".join(f"{paces[pace] / len(outcomes):.0%} {pace}" for pace in Pace if paces[pace])
    print(
        f"{metric:10} work {percent}%, time x{ratio:.2f}: {alarms} of {len(comparisons)} gates fail; {shares}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=8)
    parser.add_argument("--forks", type=int, default=5, help="JMH's; 0 skips HotSpot")
    parser.add_argument("--work", type=int, nargs="*", default=[125, 150, 200], help="in percent")
    options = parser.parse_args()
    amounts = [100, *options.work]
    rounds = [{each: measure(each, options.forks) for each in amounts} for _ in range(options.runs)]
    for metric, changes in [("hotspot_ns", {})] * bool(options.forks) + [("vm_ns", {"hotspot": None})]:
        for percent in amounts:
            pairs = [(old[100], new[percent]) for old, new in permutations(rounds, 2)]
            comparisons = [compare_latency(*(edited(run, **changes) for run in pair)) for pair in pairs]
            summarise(metric, percent, comparisons)


if __name__ == "__main__":
    main()
