from indybench.core.natives._registry import native
from indybench.core.runtime import allocation
from indybench.core.runtime.model import Ref

native("getAndClearReferencePendingList()Ljava/lang/ref/Reference;")(allocation.take_pending_references)
native("hasReferencePendingList()Z")(allocation.has_pending_references)
native("waitForReferencePendingList()V")(allocation.wait_for_pending_references)


@native("clear0()V")
def clear(reference: Ref) -> None:
    reference["referent"] = None
