"""No thread runs while another is in a system call, so there is never one to signal."""

from indybench.core.natives._registry import native

_ANY_THREAD = 1  # Java allocates as it does on HotSpot only for a token that looks real


@native("current()J")
def current() -> int:
    return _ANY_THREAD


@native("signal(J)V")
def signal(thread: int) -> None:
    pass


@native("supportPendingSignals0()Z")
def supports_pending_signals() -> bool:
    return False
