from indybench.core.natives import _files
from indybench.core.natives._registry import native


@native("cleanupClose0(IJ)V")
def cleanup_close(fd: int, handle: int) -> None:
    if fd != _files.CLOSED:
        with _files.io_errors():
            _files.close(fd)
