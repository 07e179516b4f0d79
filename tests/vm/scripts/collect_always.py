"""Takes the arguments of `indybench exec`, and runs the program with a collection at every allocation."""

import sys

from indybench.bench.launcher import parse
from indybench.core.vm import Vm

if __name__ == "__main__":
    launch = parse(sys.argv[1:])
    vm = Vm(launch.options._replace(collect_always=True))
    sys.exit(vm.run_main(launch.main_class, launch.arguments))
