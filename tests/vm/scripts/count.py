"""Counts a main class on a repeatable VM, and prints the counts as JSON after the program's own output.

Usage: count.py JDK CLASS_PATH MAIN plain|eager|traced
"""

import json
import os
import sys
from pathlib import Path

from indybench.core.options import Options
from indybench.core.vm import Vm

jdk, class_path, main, mode = sys.argv[1:]
entries = [Path(entry) for entry in class_path.split(os.pathsep)]
vm = Vm(Options(Path(jdk), entries, repeatable=True, hot_calls=2 if mode == "eager" else None))
if mode == "traced":
    vm.start_tracing()
with vm.counting():
    status = vm.run_main(main, [])
counts = vm.take_counts()
found = counts._asdict() | {"lines": sorted(counts.lines, key=str), "status": status}
if mode == "traced":
    trace = vm.take_trace()
    found["traced"] = {
        "bytes": sum(allocation.bytes for allocation in trace.allocations),
        "objects": sum(allocation.objects for allocation in trace.allocations),
        "bytecodes": sum(context.bytecodes for context in trace.contexts),
    }
print(f"\n{json.dumps(found)}", flush=True)
os._exit(0)
