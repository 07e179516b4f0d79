"""Constant pool entries as people read them, and the bootstrap methods that some point at (JVMS 4.7.23)."""

from indybench.core.classfile import parser
from indybench.core.classfile.descriptors import source_name, split
from indybench.core.classfile.parser import ClassFile
from indybench.core.errors import ClassFormatError

_NUMBER_SUFFIXES = {parser.INTEGER: "", parser.FLOAT: "f", parser.LONG: "L", parser.DOUBLE: ""}


def bootstrap_methods(file: ClassFile) -> list[list[int]]:
    """For each, the pool index of its method handle, then those of its static arguments."""
    numbers = iter(file.indices("BootstrapMethods"))
    try:
        return [[next(numbers), *[next(numbers) for _ in range(next(numbers))]] for _ in range(next(numbers))]
    except StopIteration:
        raise ClassFormatError("Missing or truncated BootstrapMethods attribute") from None


def describe(file: ClassFile, index: int) -> str:
    """Close to Java source, with classes by their simple names: `Map.get(Object): Object`."""
    pool = file.pool
    tag = pool.tag(index)
    if tag in _NUMBER_SUFFIXES:
        return f"{pool.number(index)}{_NUMBER_SUFFIXES[tag]}"
    first, second = pool.operands(index)
    if tag == parser.CLASS:
        return _class(pool.utf8(first))
    if tag == parser.STRING:
        import json  # slow to import, and the VM starts without it

        return json.dumps(pool.utf8(first), ensure_ascii=False)
    if tag == parser.METHOD_TYPE:
        return _signature(pool.utf8(first))
    if tag == parser.METHOD_HANDLE:
        owner, name, descriptor = pool.member(second)
        return f"{_class(owner)}::{name}{_signature(descriptor)}"
    name, descriptor = pool.name_and_type(second)
    prefix = "" if tag in (parser.DYNAMIC, parser.INVOKE_DYNAMIC) else f"{_class(pool.class_name(first))}."
    return f"{prefix}{name}{_signature(descriptor)}"


def simple_type(descriptor: str) -> str:
    return source_name(descriptor).rpartition(".")[2]


def _class(name: str) -> str:
    return simple_type(name if name.startswith("[") else f"L{name};")


def _signature(descriptor: str) -> str:
    if not descriptor.startswith("("):
        return f": {simple_type(descriptor)}"
    parameters, result = split(descriptor)
    return f"({', '.join(map(simple_type, parameters))}): {simple_type(result)}"
