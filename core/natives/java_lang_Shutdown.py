from indybench.core.errors import HaltError
from indybench.core.natives._registry import native


@native("beforeHalt()V")
def before_halt() -> None:
    """Tells a flight recorder, and there is none."""


@native("halt0(I)V")
def halt(status: int) -> None:
    raise HaltError(status)
