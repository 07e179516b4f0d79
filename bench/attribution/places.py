"""Names the places in code, and says whose each is."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from indybench.bench import clojure
from indybench.bench.classes import Classes, Code, Entry
from indybench.core.classfile.debugging import inlined_lines
from indybench.core.classfile.parser import ClassFile
from indybench.core.counts import LineCounts
from indybench.core.runtime.model import Method
from indybench.reports.profile import Origin, Place, Site

_SERIAL_NUMBERS = re.compile(
    r"(?:(?<=\$\$Lambda)\$\d+)?/0x\w+$|(?<=Accessor)\d+$|(?<=\$Proxy)\d+$|(?<=^jdk\.proxy)\d+"
)
_RUNTIMES = ("org/openjdk/jmh/", "kotlin/", "clojure/")
_SPUN_BY_JDK = re.compile(r"\$\$(Lambda|InjectedInvoker)$|(^|\.)\$Proxy$")


def stable_name(java_name: str) -> str:
    """Without the numbers that tell how many classes were spun before this one."""
    return _SERIAL_NUMBERS.sub("", java_name)


class Places:
    def __init__(self, code: Code) -> None:
        self._classes = Classes(code.jdk, code.class_path)
        self._own = code.own
        self._facts: dict[str, tuple[Origin, dict[int, int]]] = {}
        self._places: dict[tuple[Method, int], Place] = {}

    def origin(self, java_name: str) -> Origin:
        return self._about(java_name)[0]

    def at(self, method: Method, bci: int) -> Place:
        if (method, bci) not in self._places:
            body, file = method.member.bytecode(), method.owner.file
            line = body.line_at(bci) if body else None
            source = file.source_file if file else None
            self._places[method, bci] = self._place(method.owner.java_name, method.name, source, line)
        return self._places[method, bci]

    def sites(self, lines: Iterable[LineCounts]) -> tuple[Site, ...]:
        sums: dict[Place, Counter[str]] = defaultdict(Counter)
        for each in lines:
            work = "adapter_bytecodes" if each.adapter else "bytecodes"
            place = self._place(each.class_name, each.method, each.source_file, each.line)
            sums[place].update({work: each.bytecodes, "bytes": each.bytes, "objects": each.objects})
        return tuple(
            Site(place=place, **sums[place]) for place in sorted(sums, key=order) if sums[place].total()
        )

    def _place(self, java_name: str, method: str, file: str | None, line: int | None) -> Place:
        origin, inlined = self._about(java_name)
        line = line and inlined.get(line, line)
        return Place(class_name=stable_name(java_name), method=method, file=file, line=line, origin=origin)

    def _about(self, java_name: str) -> tuple[Origin, dict[int, int]]:
        if java_name not in self._facts:
            self._facts[java_name] = self._look_up(stable_name(java_name))
        return self._facts[java_name]

    def _look_up(self, name: str) -> tuple[Origin, dict[int, int]]:
        internal = name.replace(".", "/")
        if _SPUN_BY_JDK.search(name) or self._classes.is_jdk_package(internal.rpartition("/")[0]):
            return Origin.JDK, {}
        for path, entry in self._classes.entries.items():
            if file := entry.find(internal):
                is_own = path in self._own and not self._is_bundled(file, entry)
                return Origin.USER if is_own else Origin.DEPENDENCY, inlined_lines(file)
        return Origin.DEPENDENCY, {}  # made at run time

    def _is_bundled(self, file: ClassFile, entry: Entry) -> bool:
        """A library's class among the user's: in a fat jar, or compiled along with their Clojure."""
        if file.name.startswith(_RUNTIMES) and entry.packs(f"{file.name}.class"):
            return True
        source = posixpath.join(posixpath.dirname(file.name), file.source_file or "")
        libraries = (each for path, each in self._classes.entries.items() if path not in self._own)
        return source.endswith(clojure.SUFFIXES) and any(each.packs(source) for each in libraries)


def order(place: Place) -> tuple[int, str, int, str, str]:
    """The user's first, then as they are read in their files."""
    return (
        list(Origin).index(place.origin),
        place.source_path or "",
        place.line or 0,
        place.class_name,
        place.method,
    )
