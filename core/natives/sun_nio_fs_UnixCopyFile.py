from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.natives._unix import system_call


@native("transfer(IIJ)V")
@system_call
def transfer(target: int, source: int, cancelled: int) -> None:
    """No other thread runs meanwhile, so none can cancel it."""
    _files.copy(source, target)
