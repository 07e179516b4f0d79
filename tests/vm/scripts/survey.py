"""Boots a JDK, and prints the instance size and missing natives of each class named on standard input."""

import sys
from pathlib import Path

from indybench.core.classfile import flags
from indybench.core.engine.intrinsics import arrays, lang, numbers, unsafe
from indybench.core.natives._registry import find_native
from indybench.core.options import Options
from indybench.core.runtime.loading import boot_class
from indybench.core.vm import Vm

INTRINSICS = arrays.HANDLERS | lang.HANDLERS | numbers.HANDLERS | unsafe.HANDLERS


def is_missing(method):
    owner, name, descriptor = method.owner.name, method.name, method.descriptor
    if not method.flags & flags.ACC_NATIVE or method.is_polymorphic:
        return False
    return f"{owner}.{name}{descriptor}" not in INTRINSICS and find_native(owner, name, descriptor) is None


if __name__ == "__main__":
    Vm(Options(Path(sys.argv[1])))
    for cls in map(boot_class, sys.stdin.read().split()):
        print(
            cls.name,
            cls.instance_size,
            *(each.name + each.descriptor for each in cls.methods if is_missing(each)),
        )
