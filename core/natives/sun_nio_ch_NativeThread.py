"""No thread runs while another is in a system call, so there is never one to signal."""

from indybench.core.natives._registry import native

_NEEDS_NO_SIGNAL = -1


@native("init()V")
def init() -> None:
    pass


@native("current()J")
def current() -> int:
    return _NEEDS_NO_SIGNAL


@native("signal(J)V")
def signal(thread: int) -> None:
    pass


@native("supportPendingSignals0()Z")
def supports_pending_signals() -> bool:
    return False
