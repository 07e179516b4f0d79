from collections.abc import Sequence
from typing import Any

from indybench.core.runtime.model import Method

def start() -> None: ...
def repeat(method: Method, arguments: Sequence[Any], times: int) -> Any: ...
