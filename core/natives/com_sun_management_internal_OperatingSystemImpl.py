from indybench.core.natives._registry import native


@native("initialize0()V")
def initialize() -> None:
    """The bean's basic answers need no natives."""
