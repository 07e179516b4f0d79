from mmap import mmap
from pathlib import Path

from indybench.core.errors import UnsupportedJdkError

class Image:
    path: Path
    data: mmap
    def __init__(self, path: Path) -> None:
        """Raises UnsupportedJdkError."""
    def damaged(self) -> UnsupportedJdkError: ...
    def read(self, name: str) -> bytes | None:
        """The resource with a name such as `/java.base/java/lang/Object.class`."""
    def module_of(self, package: str) -> str | None:
        """The module that holds a package's classes, given the package's internal name."""
