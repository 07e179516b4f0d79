"""`indybench exec`: runs a main class as `java` does. Imports here are paid for by every launch."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple, NoReturn

from indybench.bench.classpath import split_class_path
from indybench.bench.errors import BenchError
from indybench.bench.jdk import find_jdk
from indybench.core.assertions import Assertions, is_assertion_argument
from indybench.core.counts import Counts
from indybench.core.errors import VmError
from indybench.core.options import Options

USAGE = """\
Usage: indybench exec [OPTIONS] MAIN [ARG]...
       indybench exec [OPTIONS] -jar FILE [ARG]...

  Run a main class as `java` does, on the counting VM.

Options:
  --jdk DIR   The JDK's home. Default: JAVA_HOME, then `java` on the path.
  -cp PATH    Class path; DIR/* is every jar in DIR. Default: CLASSPATH, then `.`.
  -DKEY=VALUE Set a system property.
  -ea, -da    Enable or disable assertions: all, or as in -ea:PACKAGE... and -da:CLASS.
  --enable-preview
              Accept classes that use the JDK's preview features.
  --count     Print the program's counts to standard error when it ends.
  --help      Show this message and exit.
"""


class Launch(NamedTuple):
    options: Options
    main_class: str
    arguments: Sequence[str]
    counted: bool


def launch(arguments: Sequence[str]) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the VM to return
    try:
        status = _run(parse(arguments))
    except (BenchError, VmError) as error:
        print(f"Error: {error}", file=sys.stderr)
        status = 1
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)  # taking the VM apart object by object would only cost time


def parse(arguments: Sequence[str]) -> Launch:
    """Options end at the main class or the jar; what follows belongs to the program."""
    words = iter(arguments)
    jdk = main_class = None
    class_path = split_class_path(os.environ.get("CLASSPATH", "."))
    properties: dict[str, str] = {}
    assertions = Assertions()
    preview = count = False

    def value(option: str) -> str:
        for word in words:
            return word
        raise BenchError(f"{option} needs a value")

    for word in words:
        match word.partition("="):
            case "--help" | "-help" | "-h", "", _:
                print(USAGE, end="")
                sys.exit(0)
            case "--jdk", equals, attached:
                jdk = attached if equals else value(word)
            case ("-cp" | "-classpath" | "--class-path", "", _):
                class_path = split_class_path(value(word))
            case "--class-path", _, attached:
                class_path = split_class_path(attached)
            case _ if is_assertion_argument(word):
                assertions = assertions.after(word)
            case "--enable-preview", "", _:
                preview = True
            case "--count", "", _:
                count = True
            case key, _, attached if key.startswith("-D") and key != "-D":
                properties[key[2:]] = attached
            case "-jar", "", _:
                class_path = [Path(value(word))]
                main_class = _main_class_of(class_path[0])
                break
            case _ if word.startswith("-"):
                raise BenchError(f"unknown option {word}; see `indybench exec --help`")
            case _:
                main_class = word
                break
    if main_class is None:
        raise BenchError("name a main class; see `indybench exec --help`")
    options = Options(find_jdk(jdk).home, class_path, properties, assertions, preview)
    return Launch(options, main_class.replace("/", "."), list(words), count)


def _main_class_of(jar: Path) -> str:
    import re

    from indybench.bench.archives import open_jar, read_member

    with open_jar(jar) as archive:
        manifest = read_member(archive, "META-INF/MANIFEST.MF") or b""
    unwrapped = re.sub(rb"\r?\n ", b"", manifest).decode(errors="replace")
    match = re.search(r"^Main-Class: *(\S+)", unwrapped, re.MULTILINE | re.IGNORECASE)
    if match is None:
        raise BenchError(f"{jar} names no Main-Class in its manifest")
    return match[1]


def _run(launch: Launch) -> int:
    from indybench.core.vm import Vm

    vm = Vm(launch.options)
    with vm.counting() if launch.counted else nullcontext():
        status = vm.run_main(launch.main_class, launch.arguments)
    if launch.counted:
        _print_counts(vm.take_counts())
    return status


def _print_counts(counts: Counts) -> None:
    figures = counts._asdict() | {"calls": sum(counts.calls)}
    del figures["lines"]
    for name, figure in figures.items():
        print(f"{name:<18}{figure:>16,}", file=sys.stderr)
