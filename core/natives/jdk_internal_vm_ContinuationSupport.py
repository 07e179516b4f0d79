"""Without continuations, the JDK binds each virtual thread to a thread of the VM, which is green already."""

from indybench.core.natives._registry import native


@native("isSupported0()Z")
def is_supported() -> bool:
    return False
