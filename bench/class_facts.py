"""What claims can ask about a class file. A method is asked about its first invokedynamic instruction."""

from collections.abc import Callable
from typing import NamedTuple

from indybench.bench.classes import Classes
from indybench.core.classfile import descriptors, flags, parser
from indybench.core.classfile.constants import bootstrap_methods, describe
from indybench.core.classfile.operand_sources import instructions
from indybench.core.classfile.parser import ClassFile, Member

_MODIFIERS = {"public": flags.ACC_PUBLIC, "private": flags.ACC_PRIVATE, "static": flags.ACC_STATIC}


class _Site(NamedTuple):
    cls: ClassFile
    descriptor: str
    bootstrap: int
    arguments: list[int]
    """Like `bootstrap`, indices in the constant pool."""


def class_fact(classes: Classes, name: str, subject: str) -> str | int | None:
    """None if there is no such class, method or instruction."""
    if name == "nested_class_files":
        outer = subject.replace(".", "/")
        entry = next((entry for entry in classes.entries.values() if entry.find(outer)), None)
        return sum(each.startswith(f"{outer}$") for each in entry.names()) if entry else None
    found = find_method(classes, subject)
    site = found and _first_site(*found)
    return _SITE_FACTS[name](site) if site else None


def find_method(classes: Classes, name: str) -> tuple[ClassFile, Member] | None:
    """The first that is called `pkg.Class.method`."""
    owner, _, simple_name = name.rpartition(".")
    cls = classes.find(owner.replace(".", "/"))
    return cls and next(((cls, method) for method in cls.methods if method.name == simple_name), None)


def _first_site(cls: ClassFile, method: Member) -> _Site | None:
    bytecode = method.bytecode()
    sites = (
        each for each in instructions(bytecode.code if bytecode else b"") if each.name == "invokedynamic"
    )
    if (site := next(sites, None)) is None:
        return None
    position, name_and_type = cls.pool.operands(site.operand)
    bootstrap, *arguments = bootstrap_methods(cls)[position]
    return _Site(cls, cls.pool.name_and_type(name_and_type)[1], bootstrap, arguments)


def _body_modifiers(site: _Site) -> str | None:
    """Of the method in this class that a static argument points at."""
    pool = site.cls.pool
    handles = [index for index in site.arguments if pool.tag(index) == parser.METHOD_HANDLE]
    targets = [pool.member(pool.operands(index)[1]) for index in handles]
    for method in site.cls.methods:
        if (site.cls.name, method.name, method.descriptor) in targets:
            return " ".join(word for word, flag in _MODIFIERS.items() if method.flags & flag)
    return None


_SITE_FACTS: dict[str, Callable[[_Site], str | None]] = {
    "bootstrap": lambda site: describe(site.cls, site.bootstrap).partition("(")[0],
    "static_arguments": lambda site: ", ".join(describe(site.cls, index) for index in site.arguments),
    "dynamic_arguments": lambda site: ", ".join(
        map(descriptors.source_name, descriptors.split(site.descriptor)[0])
    ),
    "body_modifiers": _body_modifiers,
}
CLASS_FACTS = (*_SITE_FACTS, "nested_class_files")
