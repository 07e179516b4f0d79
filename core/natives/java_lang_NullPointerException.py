from indybench.core.natives._null_messages import explain
from indybench.core.natives._registry import native
from indybench.core.runtime import stack
from indybench.core.runtime.model import Ref


@native("getExtendedNPEMessage()Ljava/lang/String;")
def get_extended_message(exception: Ref) -> str | None:
    frames = stack.backtrace(exception["backtrace"])
    if not frames or stack.thrown_in_hidden_frame(exception):
        return None
    method, bci = frames[0]
    return explain(method.member, bci)
