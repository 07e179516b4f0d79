from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("isFinalizationEnabled()Z")
def is_finalization_enabled() -> bool:
    return True


@native("reportComplete(Ljava/lang/Object;)V")
def report_complete(finalized: Ref) -> None:
    """Tells a flight recorder, and there is none."""
