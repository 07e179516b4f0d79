"""Turns the VM's counts for each instruction into Counts."""

from collections import Counter

from indybench.core.classfile.opcodes import NAMES
from indybench.core.classfile.parser import Bytecode
from indybench.core.counts import Calls, Counts, LineCounts
from indybench.core.runtime import counters
from indybench.core.runtime.model import JavaClass, Method
from indybench.core.runtime.resolution import resolved_method

_SPUN_BY_INVOKE = ("$$Lambda", "$$InjectedInvoker", "$$StringConcat", "$$TypeSwitch")
_REFLECTIVE_CALLS = {("java/lang/reflect/Method", "invoke"), ("java/lang/reflect/Constructor", "newInstance")}


def take_counts() -> Counts:
    lines: list[LineCounts] = []
    calls: Counter[str] = Counter()
    for method, rows in counters.take_profile():
        owner, bytecode, adapter = method.owner, method.member.bytecode(), is_adapter(method.owner)
        by_line: dict[int | None, list[int]] = {}
        for bci, *amounts in rows:
            totals = by_line.setdefault(bytecode.line_at(bci) if bytecode else None, [0, 0, 0])
            totals[:] = map(sum, zip(totals, amounts, strict=True))
            if bytecode and not adapter and (kind := _kind_of_call(method, bytecode, bci)):
                calls[kind] += amounts[0]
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
        calls=Calls(**calls),
        lines=lines,
        **counters.take_totals(),
    )


def is_adapter(cls: JavaClass) -> bool:
    """Whether the class is part of java.lang.invoke, or was spun by it."""
    if cls.loader.object is None and cls.package == "java/lang/invoke":
        return True
    return cls.hidden and any(mark in cls.name for mark in _SPUN_BY_INVOKE)


def _kind_of_call(caller: Method, bytecode: Bytecode, bci: int) -> str | None:
    mnemonic = NAMES[bytecode.code[bci]]
    if not mnemonic.startswith("invoke"):
        return None
    if mnemonic != "invokedynamic":
        callee = resolved_method(caller.owner, int.from_bytes(bytecode.code[bci + 1 : bci + 3]))
        if callee is not None and callee.is_sink:
            return None
        if callee is not None and callee.is_polymorphic:
            return "method_handle"
        if callee is not None and (callee.owner.name, callee.name) in _REFLECTIVE_CALLS:
            return "reflection"
    return mnemonic.removeprefix("invoke")
