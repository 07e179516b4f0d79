from indybench.core.natives._registry import native


@native("isSupported0()Z")
def is_supported() -> bool:
    return False
