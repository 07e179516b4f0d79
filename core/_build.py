"""Builds the VM's extension modules.

Cython and mypy find modules by folder name, and the checkout has no `indybench` folder, so the build
first makes one out of links: build/view/indybench.
"""

import os
import platform
from pathlib import Path

from Cython import Tempita
from Cython.Build import cythonize
from setuptools import Extension
from setuptools.command.build_ext import build_ext

if platform.system() != "Linux":
    raise SystemExit(f"indybench runs only on Linux, not on {platform.system()}: use a container, or WSL.")

FOLDERS = ("bench", "core", "reports", "scenarios")
VIEW = Path("build/view")

# These come after the user's CFLAGS, because the VM relies on each of them.
FLAGS = [
    "-O2",  # turns the handlers' tail calls into jumps
    "-DCYTHON_INLINE=inline __attribute__((always_inline))",  # handlers are built out of inline parts
    "-fwrapv",  # Java's integers wrap
    "-fno-strict-aliasing",  # the heap is read through pointers of every type
    "-ffp-contract=off",  # a fused multiply-add would change Java's results
    "-fno-math-errno",
    "-fno-stack-protector",
    "-fno-tree-slp-vectorize",  # a wide load of two freshly stored registers stalls
    "-fsigned-char",
    "-Wno-char-subscripts",  # kinds are ASCII letters
    "-Wno-unused-function",  # Cython emits converters that nothing calls
    "-g0",
]
if platform.machine() == "x86_64":
    FLAGS.append("-mpopcnt")  # the collector counts mark bits
SANITIZERS = (
    ["-fsanitize=address,undefined", "-shared-libsan"] if os.environ.get("INDYBENCH_SANITIZE") else []
)
DIRECTIVES = {"language_level": 3, "cdivision": True, "auto_pickle": False, "binding": False}


def sanitizer_flags(source: Path) -> list[str]:
    """For clang. Stack variables go unwatched, because greenlets copy the C stack."""
    if not SANITIZERS:
        return []
    level = "-O2" if source.parent.name in ("handlers", "intrinsics") else "-O0"  # which builds much sooner
    return [*SANITIZERS, level, "-mllvm", "-asan-stack=0", "-gline-tables-only"]


def make_view() -> None:
    package = VIEW / "indybench"
    package.mkdir(parents=True, exist_ok=True)
    (package / "__init__.py").touch()
    for folder in FOLDERS:
        if not (package / folder).is_symlink():
            (package / folder).symlink_to(Path("../../..", folder))


def expand(template: Path) -> Path:
    """Cython looks for a module's .pxd beside it, so that goes along."""
    source = Path("build/expanded", template.with_suffix(""))
    source.parent.mkdir(parents=True, exist_ok=True)
    texts = {
        source: Tempita.sub(template.read_text(), folder=template.parent),  # type: ignore[no-untyped-call]
        source.with_suffix(".pxd"): template.with_name(f"{source.stem}.pxd").read_text(),
    }
    for path, text in texts.items():
        if not path.exists() or path.read_text() != text:  # or it would be compiled again every time
            path.write_text(text)
    return source


class BuildVm(build_ext):
    def finalize_options(self) -> None:
        make_view()
        extensions = [
            Extension(
                ".".join(("indybench", *source.parent.parts, source.name.partition(".")[0])),
                [str(expand(source) if source.suffix == ".in" else source)],
                extra_compile_args=FLAGS + sanitizer_flags(source),
                extra_link_args=SANITIZERS,
            )
            for source in sorted(Path("core").rglob("*.pyx*"))
        ]
        self.parallel = os.cpu_count() or 1
        self.distribution.ext_modules = cythonize(  # type: ignore[no-untyped-call]
            extensions,
            build_dir="build/c",
            include_path=[str(VIEW)],
            compiler_directives=DIRECTIVES,
            nthreads=self.parallel,
        )
        super().finalize_options()

    def run(self) -> None:
        if self.editable_mode:
            self.build_lib = "build/editable"  # a fixed folder keeps rebuilds incremental
        super().run()
