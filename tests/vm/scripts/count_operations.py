"""Prints what Operations.java prints on HotSpot. Takes a JDK, a classes folder and the numbers of runs."""

import sys
from pathlib import Path

from indybench.core.classfile import flags
from indybench.core.options import Options
from indybench.core.vm import Vm

if __name__ == "__main__":
    jdk, classes, warm_up, runs = sys.argv[1:]
    vm = Vm(Options(Path(jdk), [Path(classes)], repeatable=True))
    for method in vm.load_class("Operations").methods:
        if method.flags & flags.ACC_PUBLIC and method.descriptor == "()Ljava/lang/Object;":
            vm.repeat(method, (), int(warm_up))
            with vm.counting():
                vm.repeat(method, (), int(runs))
            print(method.name, vm.take_counts().bytes)
