"""Reads class files from a class path, without running anything."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from indybench.bench.archives import open_jar, read_file, read_member
from indybench.bench.errors import BenchError
from indybench.bench.jdk import Jdk
from indybench.core.classfile.format import check_format
from indybench.core.classfile.jimage import Image
from indybench.core.classfile.parser import ClassFile
from indybench.core.errors import ClassFormatError


class DamagedClassError(BenchError):
    """A class file is not well formed."""


class Root(NamedTuple):
    """An entry of the class path to search for benchmarks."""

    path: Path
    package: str = ""
    """What the internal names of the classes to search start with."""


class Code(NamedTuple):
    """Where the classes come from, and which are the user's."""

    jdk: Jdk
    class_path: list[Path]
    own: list[Path]
    """The entries that are targets or folders. The other jars are dependencies."""
    sources: list[Path]
    """Files and folders that may hold the source text of those entries."""


class Entry:
    """A classes folder or a jar."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._jar = None if path.is_dir() else open_jar(path)

    def names(self) -> list[str]:
        """The internal names of its classes."""
        if self._jar:
            files = self._jar.namelist()
        else:
            files = [file.relative_to(self.path).as_posix() for file in self.path.rglob("*.class")]
        return sorted(
            file.removesuffix(".class")
            for file in files
            if file.endswith(".class") and not file.startswith("META-INF/") and "-info." not in file
        )

    def checksums(self) -> Iterator[tuple[str, int]]:
        """Each class's name and CRC-32, which are the same however and whenever it was packed."""
        for name in self.names():
            file = f"{name}.class"
            yield name, self._jar.getinfo(file).CRC if self._jar else zlib.crc32(self._read(file) or b"")

    def packs(self, file: str) -> bool:
        """Whether it is a jar with this file."""
        return self._jar is not None and file in self._jar.NameToInfo

    def find(self, name: str) -> ClassFile | None:
        file = f"{name}.class"
        data = self._read(file)
        if data is None:
            return None
        try:
            cls = ClassFile(data)
            check_format(cls, any_name=True)
        except ClassFormatError as error:
            problem = f"java.lang.ClassFormatError: {error.naming(name)}"
            raise DamagedClassError(f"cannot read {self.path / file}: {problem}") from error
        return cls

    def _read(self, file: str) -> bytes | None:
        return read_member(self._jar, file) if self._jar else read_file(self.path / file)


class Classes:
    """Finds classes as the system class loader would: in the JDK, then along the class path."""

    def __init__(self, jdk: Jdk, class_path: Sequence[Path]) -> None:
        self._image = Image(jdk.home / "lib/modules")
        self.entries = {path: Entry(path) for path in class_path}
        self._found: dict[str, ClassFile | None] = {}

    def find(self, name: str) -> ClassFile | None:
        if name not in self._found:
            self._found[name] = self._read(name)
        return self._found[name]

    def is_jdk_package(self, package: str) -> bool:
        return self._image.module_of(package) is not None

    def lineage(self, cls: ClassFile) -> list[ClassFile]:
        """The class and those of its superclasses that can be found, nearest first."""
        lineage = [cls]
        while (name := lineage[-1].super_name) and (parent := self.find(name)) and parent not in lineage:
            lineage.append(parent)
        return lineage

    def _read(self, name: str) -> ClassFile | None:
        if module := self._image.module_of(name.rpartition("/")[0]):
            data = self._image.read(f"/{module}/{name}.class")
            return ClassFile(data) if data else None
        return next(filter(None, (entry.find(name) for entry in self.entries.values())), None)
