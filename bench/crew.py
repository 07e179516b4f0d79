"""The threads that run a benchmark. The first is Java's main thread, and the VM's scheduler runs them all."""

from collections.abc import Callable, Mapping
from functools import partial

from indybench.core.runtime import monitors, threads
from indybench.core.runtime.model import JavaError
from indybench.core.runtime.objects import construct

Task = Callable[[], object]


class _TaskError(Exception):
    """Carries an exception to the main thread, past the Java handlers of whatever that is running."""

    def __init__(self, error: JavaError) -> None:
        self.error = error


class Crew:
    def __init__(self, size: int) -> None:
        self._tasks: dict[int, Task] = {}
        """Those that have not ended."""
        self._threads = [threads.running(), *map(self._start, range(1, size))]

    def run(self, tasks: Mapping[int, Task]) -> None:
        """Runs each task on the thread of its number, all at once, and then the work that they handed on."""
        self._tasks.update(tasks)
        try:
            for number in tasks:
                threads.wake(self._threads[number])
            if 0 in tasks:
                tasks[0]()
                del self._tasks[0]
            while self._tasks:
                threads.block()
            threads.settle()
        except _TaskError as failure:
            raise failure.error from None

    def _start(self, number: int) -> threads.JavaThread:
        thread = construct("java/lang/Thread", "(Ljava/lang/String;)V", f"worker-{number}")
        thread.call("setDaemon", "(Z)V", True)
        threads.holder_of(thread)["threadStatus"] = monitors.RUNNABLE
        return threads.spawn(thread, partial(self._serve, number))

    def _serve(self, number: int) -> None:
        while True:
            while number not in self._tasks:
                threads.block()
            try:
                self._tasks[number]()
            except JavaError as error:
                raise _TaskError(error) from None
            del self._tasks[number]
            if not self._tasks:
                threads.wake(self._threads[0])
