from indybench.core.natives._registry import native
from indybench.core.natives.sun_nio_fs_UnixCopyFile import transfer


@native("bufferedCopy0(IIJIJ)V")
def buffered_copy(target: int, source: int, buffer: int, size: int, cancelled: int) -> None:
    transfer(target, source, cancelled)
