import sys
from contextlib import suppress

from indybench.core.memory import raw
from indybench.core.natives._buffers import store
from indybench.core.natives._deadlines import after_millis
from indybench.core.natives._registry import native
from indybench.core.runtime import host, monitors, stack, threads
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaError, Ref
from indybench.core.runtime.objects import array_from, new_object, non_null, static_value

GROUP_AND_NAME = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"
_NORMAL_PRIORITY = 5
_VIRTUAL = "java/lang/ThreadBuilders$BoundVirtualThread"

# Besides these, the threads that run a Cleaner.
_SERVICES = ("java/lang/ref/Reference$ReferenceHandler", "java/lang/ref/Finalizer$FinalizerThread")

_LONGEST_MESSAGE = 2000
uncaught: list[str] = []
"""The first exception that ended a thread, once one has."""


def attach(group: Ref, name: str) -> Ref:
    """Makes the Thread object that the VM's main thread goes by."""
    thread = new_object(boot_class("java/lang/Thread"))
    if thread.cls.find_field("priority"):  # the constructor inherits it from the very thread it constructs
        thread["priority"] = _NORMAL_PRIORITY
    threads.adopt(thread)
    thread.call("<init>", GROUP_AND_NAME, group, name)
    threads.holder_of(thread)["threadStatus"] = monitors.RUNNABLE
    return thread


@native("start0()V")
def start(thread: Ref) -> None:
    def body() -> None:
        try:
            thread.cls.select(boot_class("java/lang/Thread").method("run", "()V"))(thread)
        except JavaError as error:
            if not uncaught:
                uncaught.append(_describe(thread, error.throwable))
            report_uncaught(thread, error)
        finish(thread)

    holder = threads.holder_of(thread)
    target = holder["target" if holder is thread else "task"]
    is_cleaner = target is not None and target.cls.name == "jdk/internal/ref/CleanerImpl"
    threads.spawn(thread, body).is_service = is_cleaner or thread.cls.name in _SERVICES
    holder["threadStatus"] = monitors.RUNNABLE


def _describe(thread: Ref, throwable: Ref) -> str:
    """Without running Java, which would be counted."""
    message = throwable[boot_class("java/lang/Throwable").field("detailMessage")]
    name = thread[boot_class("java/lang/Thread").field("name")].text()
    summary = f'Exception in thread "{name}" {throwable.cls.java_name}'
    return summary if message is None else f"{summary}: {message.text()[:_LONGEST_MESSAGE]}"


def report_uncaught(thread: Ref, error: JavaError) -> None:
    dispatch = boot_class("java/lang/Thread").method("dispatchUncaughtException", "(Ljava/lang/Throwable;)V")
    try:
        dispatch(thread, error.throwable)
    except JavaError as second:
        source = f'the UncaughtExceptionHandler in thread "{thread["name"].text()}"'
        print(f"\nException: {second.throwable.cls.java_name} thrown from {source}", file=sys.stderr)


def finish(thread: Ref) -> None:
    """Ends the running thread as Java sees it, which releases those that join it."""
    with suppress(JavaError):
        boot_class("java/lang/Thread").method("exit", "()V")(thread)
    monitors.enter(thread)
    thread["eetop"], threads.holder_of(thread)["threadStatus"] = 0, monitors.TERMINATED
    monitors.notify(thread, everyone=True)
    monitors.leave(thread)


native("yield()V")(threads.give_way)


@native("sleep(J)V")
def sleep(millis: int) -> None:
    _sleep_until(after_millis(millis))


@native("sleep0(J)V", "sleepNanos0(J)V")
def sleep_nanos(nanos: int) -> None:
    _sleep_until(host.clock.nanoseconds() + nanos)


def _sleep_until(deadline: int) -> None:
    monitors.check_interrupt("sleep interrupted")
    threads.give_way()
    while host.clock.nanoseconds() < deadline:
        monitors.check_interrupt("sleep interrupted")
        monitors.pause(monitors.SLEEPING, deadline)


@native("interrupt0()V")
def interrupt(thread: Ref) -> None:
    if (target := threads.thread_of(thread)) is not None:
        target.permit = True
        threads.wake(target)


@native("holdsLock(Ljava/lang/Object;)Z")
def holds_lock(monitor: Ref | None) -> bool:
    return monitors.holds(non_null(monitor))


@native("getThreads()[Ljava/lang/Thread;")
def get_threads() -> Ref:
    return array_from("java/lang/Thread", platform_threads())


def platform_threads() -> list[Ref]:
    alive = (each.object for each in threads.live_threads() if threads.thread_of(each.object))
    return [thread for thread in alive if thread.cls.name != _VIRTUAL]


@native("dumpThreads([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;")
def dump_threads(wanted: Ref) -> Ref:
    traces = [get_stack_trace(thread, with_hidden=True) for thread in wanted.elements()]
    return array_from("[Ljava/lang/StackTraceElement;", traces)


@native("getStackTrace0()Ljava/lang/Object;")
def get_stack_trace(thread: Ref, with_hidden: bool = False) -> Ref | None:
    from indybench.core.natives.java_lang_StackTraceElement import describe

    if threads.thread_of(thread) is None:
        return None
    elements = []
    for method, bci in stack.frames(thread):
        if with_hidden or not method.is_hidden:
            elements.append(new_object(boot_class("java/lang/StackTraceElement")))
            describe(elements[-1], method, bci)
    return array_from("java/lang/StackTraceElement", elements)


@native("setPriority0(I)V", "setNativeName(Ljava/lang/String;)V", "clearInterruptEvent()V")
def tell_the_system(*arguments: object) -> None:
    """A green thread is unknown to the operating system."""


@native("getNextThreadIdOffset()J")
def next_thread_id_address() -> int:
    """Of a counter that Java increments. The main thread has the id before its first value."""
    address = raw.allocate(8)
    store(address, (static_value("java/lang/Thread", "PRIMORDIAL_TID", 1) + 1).to_bytes(8, sys.byteorder))
    return address


@native("scopedValueCache()[Ljava/lang/Object;")
def scoped_value_cache() -> Ref | None:
    return threads.running().scoped_value_cache


@native("setScopedValueCache([Ljava/lang/Object;)V")
def set_scoped_value_cache(cache: Ref | None) -> None:
    threads.running().scoped_value_cache = cache


@native("findScopedValueBindings()Ljava/lang/Object;")
def find_scoped_value_bindings() -> None:
    """HotSpot drops a thread's bindings when its stack overflows, and finds them here. We never drop them."""
