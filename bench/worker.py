"""A fork of the booted VM that does one job. Whatever happens in it, the host gets an answer."""

import ctypes
import fcntl
import os
import pickle
import re
import signal
import stat
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, BinaryIO, NoReturn

from indybench.bench.cases import Refusal
from indybench.bench.errors import BenchError
from indybench.core.errors import BudgetExceededError, VmError
from indybench.core.runtime.model import JavaError
from indybench.core.vm import Vm
from indybench.reports.record import Status

Work = Callable[[Vm], object]

_LIBC = ctypes.CDLL(None, use_errno=True)
_KEPT_OUTPUT_BYTES = 2000
_LONGEST_ALARM = 2**31 - 1
_LONG_RUN_OF_FRAMES = re.compile(r"((?:\tat .*\n){30})(?:\tat .*\n)+((?:\tat .*\n){10})")
_LEFT_OUT_OF_THE_VM = re.compile(
    r"^(Caused by: )?java\.lang\.UnsatisfiedLinkError|: indybench does not support ", re.MULTILINE
)


class Worker:
    """What the fork prints comes through a pipe, which closes when it ends. Its answer is in a file."""

    def __init__(
        self, vm: Vm, work: Work, seconds: int, files: list[int], private: "Connection[Any, Any]"
    ) -> None:
        self._answer = _file_in_memory()  # a full disk must not lose it
        self._printed = b""
        self._seconds = seconds
        self.output, printing = os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            private.close()
            self._work(vm, work, files, printing)
        os.close(printing)

    def has_ended(self) -> bool:
        """Blocks unless `output` is ready."""
        more = os.read(self.output, 1 << 16)
        self._printed = (self._printed + more)[-_KEPT_OUTPUT_BYTES:]
        return not more

    def result(self) -> object:
        os.close(self.output)
        status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        with self._answer as answer:
            answer.seek(0)
            result = (
                Refusal(Status.FAILED, f"its process {self._ending(status)}")
                if status
                else pickle.load(answer)
            )
        if isinstance(result, Refusal) and (printed := self._printed.decode(errors="replace").strip()):
            return result._replace(reason=f"{result.reason}\nIts output ended with:\n{printed}")
        return result

    def _ending(self, status: int) -> str:
        if status == -signal.SIGALRM:
            return f"was stopped after {self._seconds} s: if it does not hang, raise --timeout"
        if status > 0:
            return f"ended with status {status}"
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"

    def _work(self, vm: Vm, work: Work, files: list[int], printing: int) -> NoReturn:
        status = 1
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)  # which ends the process, wherever it is stuck
            signal.alarm(min(self._seconds, _LONGEST_ALARM))
            os.dup2(printing, sys.stdout.fileno())
            os.dup2(printing, sys.stderr.fileno())
            _reopen(files)
            pickle.dump(attempt(vm, work), self._answer)
            self._answer.flush()
            status = 0
        except Exception:  # a fault of ours, for which a report needs the place
            traceback.print_exc()
        finally:
            os._exit(status)


def attempt(vm: Vm, work: Work) -> object:
    """The work's result, or a Refusal."""
    try:
        try:
            return work(vm)
        except JavaError as error:
            trace = _LONG_RUN_OF_FRAMES.sub(r"\1\t...\n\2", vm.stack_trace(error)).rstrip()
            return Refusal(Status.UNSUPPORTED if _LEFT_OUT_OF_THE_VM.search(trace) else Status.FAILED, trace)
    except BudgetExceededError:
        reason = "it ran out of bytecodes: if it is not an endless loop, raise --budget"
        return Refusal(Status.FAILED, reason, out_of_budget=True)
    except (BenchError, VmError) as error:
        return Refusal(Status.FAILED, str(error))


def open_files() -> list[int]:
    """The files that this process has open for reading: above all, the class path's jars."""
    files = []
    for fd in map(int, os.listdir("/proc/self/fd")):  # noqa: PTH208
        with suppress(OSError):  # the listing's own descriptor is closed by now
            reads = fcntl.fcntl(fd, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY
            if reads and stat.S_ISREG(os.fstat(fd).st_mode):
                files.append(fd)
    return files


def _file_in_memory() -> BinaryIO:
    """Portable builds of Python, such as conda's, have no `os.memfd_create`."""
    if (fd := _LIBC.memfd_create(b"answer", 0)) < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return os.fdopen(fd, "w+b")


def _reopen(files: list[int]) -> None:
    """Forks share an inherited file's position, so two that read one jar would get each other's bytes."""
    for fd in files:
        own = os.open(f"/proc/self/fd/{fd}", os.O_RDONLY)
        os.lseek(own, os.lseek(fd, 0, os.SEEK_CUR), os.SEEK_SET)
        os.dup2(own, fd)
        os.close(own)
