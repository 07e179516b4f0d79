from indybench.core.natives._registry import native


@native("VMSupportsCS8()Z")
def supports_long_compare_and_set() -> bool:
    return True
