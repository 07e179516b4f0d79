"""Runs a main class to the end of its last thread, as `java` does."""

import os
from collections.abc import Sequence
from contextlib import suppress

from indybench.core.errors import HaltError
from indybench.core.natives.java_lang_Thread import attach, finish, report_uncaught
from indybench.core.runtime import threads
from indybench.core.runtime.initialisation import initialise
from indybench.core.runtime.model import JavaClass, JavaError, Ref
from indybench.core.runtime.objects import array_from, call_static, new_object, static_value

_HELPER = "sun/launcher/LauncherHelper"
_BY_CLASS_NAME = 1


def run_main(class_name: str, arguments: Sequence[str]) -> int:
    main = threads.running().object
    try:
        status = _call_main(main, class_name, arguments)
        group = threads.holder_of(main)["group"]
        finish(main)
        try:
            attach(group, "DestroyJavaVM")
        except JavaError:  # the heap is still full
            return 1
        while (other := _next_to_await()) is not None:
            with suppress(JavaError):  # an interrupt
                other.call("join", "()V")
        with suppress(JavaError):
            call_static("java/lang/Shutdown", "shutdown", "()V")
    except HaltError as halt:
        return halt.status
    return status


def _call_main(main: Ref, class_name: str, arguments: Sequence[str]) -> int:
    try:
        # The JDK's helper reports a missing class or method itself, and exits.
        cls = call_static(
            _HELPER,
            "checkAndLoadMain",
            "(ZILjava/lang/String;)Ljava/lang/Class;",
            True,
            _BY_CLASS_NAME,
            class_name,
        )
        initialise(cls)
    except JavaError as error:  # the launcher's own failure, so no handler of uncaught exceptions sees it
        os.write(2, b'Exception in thread "main" ')
        error.throwable.call("printStackTrace", "()V")
        return 1
    try:
        _enter(cls, array_from("java/lang/String", arguments))
    except JavaError as error:
        report_uncaught(main, error)
        return 1
    return 0


def _enter(cls: JavaClass, arguments: Ref) -> None:
    """Calls the main method that the helper chose. On later JDKs it may take an instance, or nothing."""
    operands = []
    if not static_value(_HELPER, "isStaticMain", True):
        operands.append(new_object(cls))
        cls.method("<init>", "()V")(*operands)
    if static_value(_HELPER, "noArgMain", False):
        cls.method("main", "()V")(*operands)
    else:
        cls.method("main", "([Ljava/lang/String;)V")(*operands, arguments)


def _next_to_await() -> Ref | None:
    others = (each.object for each in threads.live_threads() if each is not threads.running())
    alive = filter(threads.thread_of, others)
    return next((thread for thread in alive if not threads.holder_of(thread)["daemon"]), None)
