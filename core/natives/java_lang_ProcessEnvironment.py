import os

from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from


@native("environ()[[B")
def environ() -> Ref:
    """Names and values in turn."""
    variables = () if host.options.repeatable else os.environb.items()
    return array_from("[B", [text for variable in variables for text in variable])
