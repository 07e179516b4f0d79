"""Packs Prelude.java, which the VM runs before any benchmark is forked from it.

Opening a class path loads JDK classes, and which ones depends on its entries: a folder or a jar, a name that
a URL must escape, what a manifest holds. A benchmark that uses those classes would find them loaded or not.
The prelude is packed to need them all, so cold counts are the same whatever class path comes after.
"""

import hashlib
import shutil
import zipfile
from pathlib import Path

from indybench.bench.cache import cached_folder
from indybench.bench.javac import compile_java
from indybench.bench.jdk import Jdk
from indybench.bench.progress import Progress

_JAR = "the prelude.jar"
_ENTRIES = {
    "META-INF/MANIFEST.MF": "Multi-Release: true\nClass-Path: classes/\n\nName: indybench/\nSealed: false\n",
    "META-INF/versions/9/é": "",
}


def prelude_jar(jdk: Jdk, progress: Progress) -> Path:
    classes = compile_java(jdk, [Path(__file__).with_name("Prelude.java")], [], progress)

    def fill(folder: Path) -> None:
        copy = shutil.copytree(classes, folder / "classes")
        main = "indybench/Prelude.class"  # its nested class is read from the folder
        with zipfile.ZipFile(folder / _JAR, "w", zipfile.ZIP_DEFLATED) as jar:
            for name, text in _ENTRIES.items():
                jar.writestr(name, text)
            jar.write(copy / main, main)

    key = hashlib.sha256(ascii((classes.name, _JAR, _ENTRIES)).encode()).hexdigest()[:32]
    return cached_folder(f"prelude/{key}", fill) / _JAR
