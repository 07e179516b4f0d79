"""The VM as Python callers see it."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from indybench.core import launcher, tally
from indybench.core.boot import boot
from indybench.core.counts import Counts
from indybench.core.engine import driver, tiers
from indybench.core.natives import java_lang_Thread
from indybench.core.options import Options
from indybench.core.runtime import allocation, counters, host, loading, seeds, threads, tracer
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.model import JavaClass, JavaError, Method, Ref
from indybench.core.runtime.objects import call_static, construct, new_object
from indybench.core.trace import Trace

_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class Vm:
    """A booted JVM. A process holds at most one, and may fork it between calls.

    Calls run on Java's main thread. Besides JavaError, any of them can raise a VmError, after which
    the VM is of no further use.
    """

    def __init__(self, options: Options) -> None:
        # Classes and methods live for ever, so Python's collector would walk them over and over in vain.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        boot(options)
        gc.freeze()

    def run_main(self, class_name: str, arguments: Sequence[str]) -> int:
        """Does what `java` does, to the end of the last thread, and returns the exit status."""
        return launcher.run_main(class_name, arguments)

    def load_class(self, name: str) -> JavaClass:
        """Loads a class by its binary name through the system class loader, without initialising it."""
        system = call_static("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;")
        return loading.load_class(loading.loader_of(system), name.replace(".", "/"))

    def allocate(self, cls: JavaClass) -> Ref:
        """Initialises the class and makes an instance without running a constructor."""
        return new_object(cls)

    def construct(self, cls: JavaClass, descriptor: str = "()V", *arguments: Any) -> Ref:
        constructor = cls.declared_method("<init>", descriptor)
        if constructor is None:
            raise LookupError(f"{cls.java_name} has no constructor {descriptor}")
        instance = new_object(cls)
        constructor(instance, *arguments)
        return instance

    def repeat(self, method: Method, arguments: Sequence[Any], times: int) -> None:
        """Calls a method many times over, at the interpreter's own speed, and drops its results.

        Returns once the threads that those calls set to work have blocked again.
        """
        initialise(method.owner)
        driver.repeat(method, arguments, times)
        threads.settle()

    def make_sink(self, method: Method) -> None:
        """Makes calls of a void method do nothing and count nothing. Must come before the first one."""
        method.is_sink = True
        method.replacement = lambda *arguments: None  # for calls through a method handle

    def reseed(self) -> None:
        """Starts a new phase, whose counts do not depend on how much the earlier ones did.

        Identity hashes, the clock, unseeded random numbers, the scheduling quantum and the clearing of weak
        references then follow from the number of this call alone.
        """
        counters.reseed_hashes()
        host.clock.reseed()
        seeds.reseed()
        threads.reset_quantum()
        allocation.postpone_clearing()

    def set_budget(self, bytecodes: int | None) -> None:
        """Raises BudgetExceededError soon after this many more bytecodes have run, counted or not.

        Allocating, copying, `System.gc()` and waiting for the clock use the budget up too.
        """
        counters.set_budget(bytecodes)

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Adds what runs inside the block to the counts. Entering and leaving take microseconds."""
        threads.settle()  # what they were given earlier is no part of it
        counters.start_counting()
        try:
            yield
        finally:
            counters.stop_counting()

    def take_counts(self) -> Counts:
        """The counts gathered since the last call."""
        return tally.take_counts()

    def drop_counts(self) -> None:
        counters.drop_profile()
        counters.take_totals()

    def start_tracing(self) -> None:
        """From now on, counting also gathers a Trace. Code runs several times slower, and counts the same.

        Threads that are already running are traced only in the calls they go on to make, so start
        before any set-up. What `repeat` drops and what a sink is given both count as escaping.
        """
        tiers.start_tracing()

    def take_trace(self) -> Trace:
        """What was traced since the last call."""
        return tracer.take()

    def spun_classes(self) -> list[JavaClass]:
        """The classes defined so far from bytes made at run time, in order. `file.data` has the bytes."""
        return list(counters.spun_classes)

    def first_uncaught(self) -> str | None:
        """The first exception that ended a thread which Java started."""
        return next(iter(java_lang_Thread.uncaught), None)

    def stack_trace(self, error: JavaError) -> str:
        """What `printStackTrace` prints."""
        text = construct("java/io/StringWriter")
        printer = construct("java/io/PrintWriter", "(Ljava/io/Writer;)V", text)
        loading.boot_class("java/lang/Throwable").method("printStackTrace", "(Ljava/io/PrintWriter;)V")(
            error.throwable, printer
        )
        return str(text.call("toString", "()Ljava/lang/String;").text())
