import os
import termios

from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.objects import throwable

_LOCAL_MODES = 3


@native("ttyStatus()I")
def tty_status() -> int:
    """A bit for each standard stream that is a terminal. A repeatable run has none."""
    return 0 if host.options.repeatable else sum(os.isatty(fd) << fd for fd in range(3))


@native("istty()Z")
def is_tty() -> bool:
    return tty_status() & 0b11 == 0b11


@native("encoding()Ljava/lang/String;")
def encoding() -> None:
    """Only Windows gives its console an encoding of its own."""


@native("echo(Z)Z")
def echo(on: bool) -> bool:
    """Returns the former setting."""
    try:
        settings = termios.tcgetattr(0)
        modes = settings[_LOCAL_MODES]
        settings[_LOCAL_MODES] = modes | termios.ECHO if on else modes & ~termios.ECHO
        termios.tcsetattr(0, termios.TCSANOW, settings)
    except termios.error as error:
        raise throwable("java/io/IOException", error.args[-1]) from None
    return bool(modes & termios.ECHO)
