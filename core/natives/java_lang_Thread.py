from contextlib import suppress

from indybench.core.natives._deadlines import after_millis
from indybench.core.natives._registry import native
from indybench.core.runtime import host, monitors, stack, threads
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import JavaError, Ref
from indybench.core.runtime.objects import array_from, new_object, non_null

GROUP_AND_NAME = "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"
_NORMAL_PRIORITY = 5

# Besides these, the threads that run a Cleaner.
_SERVICES = ("java/lang/ref/Reference$ReferenceHandler", "java/lang/ref/Finalizer$FinalizerThread")


def attach(group: Ref, name: str) -> Ref:
    """Makes the Thread object that the VM's main thread goes by."""
    thread = new_object(boot_class("java/lang/Thread"))
    thread["priority"] = _NORMAL_PRIORITY  # the constructor inherits it from the very thread it constructs
    threads.adopt(thread)
    thread.call("<init>", GROUP_AND_NAME, group, name)
    thread["threadStatus"] = monitors.RUNNABLE
    return thread


@native("start0()V")
def start(thread: Ref) -> None:
    def body() -> None:
        try:
            thread.cls.select(boot_class("java/lang/Thread").method("run", "()V"))(thread)
        except JavaError as error:
            report_uncaught(thread, error)
        finish(thread)

    target = thread["target"]
    is_cleaner = target is not None and target.cls.name == "jdk/internal/ref/CleanerImpl"
    threads.spawn(thread, body).is_service = is_cleaner or thread.cls.name in _SERVICES
    thread["threadStatus"] = monitors.RUNNABLE


def report_uncaught(thread: Ref, error: JavaError) -> None:
    dispatch = boot_class("java/lang/Thread").method("dispatchUncaughtException", "(Ljava/lang/Throwable;)V")
    with suppress(JavaError):  # what the handler itself throws is dropped (JLS 11.3)
        dispatch(thread, error.throwable)


def finish(thread: Ref) -> None:
    """Ends the running thread as Java sees it, which releases those that join it."""
    with suppress(JavaError):
        boot_class("java/lang/Thread").method("exit", "()V")(thread)
    monitors.enter(thread)
    thread["eetop"], thread["threadStatus"] = 0, monitors.TERMINATED
    monitors.notify(thread, everyone=True)
    monitors.leave(thread)


native("yield()V")(threads.give_way)


@native("sleep(J)V")
def sleep(millis: int) -> None:
    deadline = after_millis(millis)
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
    alive = [each.object for each in threads.live_threads() if threads.thread_of(each.object)]
    return array_from("java/lang/Thread", alive)


@native("dumpThreads([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;")
def dump_threads(wanted: Ref) -> Ref:
    return array_from("[Ljava/lang/StackTraceElement;", [_trace(thread) for thread in wanted.elements()])


def _trace(thread: Ref) -> Ref | None:
    from indybench.core.natives.java_lang_StackTraceElement import describe

    if threads.thread_of(thread) is None:
        return None
    elements = []
    for method, bci in stack.frames(thread):
        elements.append(new_object(boot_class("java/lang/StackTraceElement")))
        describe(elements[-1], method, bci)
    return array_from("java/lang/StackTraceElement", elements)


@native("setPriority0(I)V", "setNativeName(Ljava/lang/String;)V", "clearInterruptEvent()V")
def tell_the_system(*arguments: object) -> None:
    """A green thread is unknown to the operating system."""
