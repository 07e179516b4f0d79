"""Warms up a static method that takes an int, counts as many calls again, and prints the counts as JSON.

Usage: count_method.py JDK CLASSES CLASS METHOD ARGUMENT CALLS
"""

import json
import os
import sys
from pathlib import Path

from indybench.core.options import Options
from indybench.core.vm import Vm

jdk, classes, class_name, name, argument, calls = sys.argv[1:]
vm = Vm(Options(Path(jdk), [Path(classes)], repeatable=True))
method = vm.load_class(class_name).method(name, "(I)V")
vm.repeat(method, [int(argument)], int(calls))
vm.reseed()
with vm.counting():
    vm.repeat(method, [int(argument)], int(calls))
print(json.dumps(vm.take_counts()._asdict()), flush=True)
os._exit(0)
