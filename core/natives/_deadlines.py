"""Timeouts as points on the VM's clock."""

from indybench.core.runtime import host
from indybench.core.runtime.objects import throwable


def after_millis(millis: int) -> int:
    if millis < 0:
        raise throwable("java/lang/IllegalArgumentException", "timeout value is negative")
    return host.clock.nanoseconds() + millis * 1_000_000
