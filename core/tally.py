"""Turns the VM's counts for each instruction into Counts."""

from collections import Counter

from indybench.core.classfile.opcodes import NAMES
from indybench.core.counts import Calls, Counts, LineCounts
from indybench.core.runtime import counters
from indybench.core.runtime.model import JavaClass, Method
from indybench.core.runtime.resolution import resolved_method

_SPUN_BY_INVOKE = ("$$Lambda", "$$InjectedInvoker", "$$StringConcat", "$$TypeSwitch")
_REFLECTIVE_CALLS = {("java/lang/reflect/Method", "invoke"), ("java/lang/reflect/Constructor", "newInstance")}


def take_counts() -> Counts:
    lines: list[LineCounts] = []
    calls: Counter[str] = Counter()
    glue_bytecodes = 0
    for method, by_line, by_call, glue in counters.take_profile():
        owner, adapter = method.owner, is_adapter(method.owner)
        glue_bytecodes += 0 if adapter else glue
        for bci, count in () if adapter else by_call.items():
            if kind := _kind_of_call(method, bci):
                calls[kind] += count
        source = owner.file.source_file if owner.file else None
        lines += [
            LineCounts(owner.java_name, method.name, method.descriptor, source, line, adapter, *totals)
            for line, totals in by_line.items()
        ]
    return Counts(
        bytes=sum(line.bytes for line in lines),
        objects=sum(line.objects for line in lines),
        bytecodes=sum(line.bytecodes for line in lines if not line.adapter),
        adapter_bytecodes=sum(line.bytecodes for line in lines if line.adapter),
        glue_bytecodes=glue_bytecodes,
        calls=Calls(**calls),
        lines=lines,
        **counters.take_totals(),
    )


def is_adapter(cls: JavaClass) -> bool:
    """Whether the class is part of java.lang.invoke, or was spun by it."""
    if cls.loader.object is None and cls.package == "java/lang/invoke":
        return True
    return cls.hidden and any(mark in cls.name for mark in _SPUN_BY_INVOKE)


def _kind_of_call(caller: Method, bci: int) -> str | None:
    bytecode = caller.member.bytecode()
    assert bytecode is not None
    mnemonic = NAMES[bytecode.code[bci]]
    if mnemonic != "invokedynamic":
        callee = resolved_method(caller.owner, int.from_bytes(bytecode.code[bci + 1 : bci + 3]))
        if callee is not None and callee.is_sink:
            return None
        if callee is not None and callee.is_polymorphic:
            return "method_handle"
        if callee is not None and (callee.owner.name, callee.name) in _REFLECTIVE_CALLS:
            return "reflection"
    return mnemonic.removeprefix("invoke")
