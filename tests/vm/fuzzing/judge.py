"""Gives Judge.java's verdict on each mutant, on our VM with everything inlined.

Usage: judge.py JDK CLASS_PATH, with the seeds and the mutants pickled on standard input.

The work is done in forks, so that the mutants after one that ends the VM are still judged.
"""

import mmap
import os
import pickle
import signal
import sys
import traceback
from pathlib import Path

from indybench.core.errors import BudgetExceededError
from indybench.core.options import Options
from indybench.core.vm import Vm

BUDGET = 1_000_000
HANG_SECONDS = 60  # of processor time
PER_FORK = 1000  # classes are never unloaded

jdk, class_path = map(Path, sys.argv[1:])
seeds, mutants = pickle.load(sys.stdin.buffer)
vm = Vm(Options(jdk, [class_path], heap_bytes=64 << 20, stack_frames=2000, hot_calls=2))
cls = vm.load_class("Judge")
judge = cls.method("judge", "(Ljava/lang/String;[BZ)Ljava/lang/String;")
for seed in seeds:
    cls.method("addSeed", "(Ljava/lang/String;[B)V")(*seed)
for name, data in seeds:  # so that each fork need not start the class library again
    judge(name, data, True)
    judge(name, data[:-1], True)
judged = memoryview(mmap.mmap(-1, 4)).cast("i")


def report(verdict):
    print(verdict, flush=True)
    judged[0] += 1


def judge_some():
    try:
        for name, data in mutants[judged[0] : judged[0] + PER_FORK]:
            signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
            vm.set_budget(BUDGET)
            report(judge(name, data, True).text())
    except BudgetExceededError:
        report("endless\t\t")
    except Exception as error:
        traceback.print_exc()
        report(f"crash\t{type(error).__name__}\t{str(error)!a}")


while judged[0] < len(mutants):
    if not os.fork():
        judge_some()
        os._exit(0)
    if status := os.waitstatus_to_exitcode(os.wait()[1]):
        report(f"{'hang' if status == -signal.SIGPROF else 'crash'}\tstatus {status}\t")
os._exit(0)
