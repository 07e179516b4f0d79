from indybench.core.natives._registry import native
from indybench.core.runtime import stack
from indybench.core.runtime.model import Ref


@native("fillInStackTrace(I)Ljava/lang/Throwable;")
def fill_in_stack_trace(throwable: Ref, unused: int) -> Ref:
    stack.fill_in_stack_trace(throwable)
    return throwable
