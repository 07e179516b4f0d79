"""Signals belong to the Python process. Java cannot handle them, as under HotSpot's `-Xrs`."""

import signal

from indybench.core.natives._registry import native

_RESERVED = -1


@native("findSignal0(Ljava/lang/String;)I")
def find_signal(name: str) -> int:
    return int(signal.Signals.__members__.get(f"SIG{name}", -1))


@native("handle0(IJ)J")
def handle(number: int, handler: int) -> int:
    return _RESERVED
