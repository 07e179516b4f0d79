"""The VM has no network. SecureRandom asks for the interfaces as it gathers a seed, and takes a refusal."""

from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import throwable


@native("getAll()[Ljava/net/NetworkInterface;")
def get_all() -> Ref:
    raise throwable("java/net/SocketException", "indybench has no network")
