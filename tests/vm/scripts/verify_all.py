"""Checks the format of every class in a JDK or some jars, verifies it, and prints how that went.

Usage: verify_all.py JDK [JAR...], with the names of the classes on standard input.
"""

import os
import sys
from pathlib import Path

from indybench.core.classfile.format import check_format
from indybench.core.options import Options
from indybench.core.runtime.linking import link_class
from indybench.core.runtime.loading import boot_loader
from indybench.core.runtime.model import JavaError
from indybench.core.verifier.verification import verify
from indybench.core.vm import Vm

jdk, *jars = map(Path, sys.argv[1:])
vm = Vm(Options(jdk, jars))
for name in sys.stdin.read().split():
    try:
        cls = vm.load_class(name)
        check_format(cls.file)
        verify(cls) if cls.loader is boot_loader else link_class(cls)
        print(name, "ok")
    except JavaError as error:
        print(name, error.throwable.cls.java_name)
sys.stdout.flush()
os._exit(0)
