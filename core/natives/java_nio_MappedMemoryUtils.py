import mmap
from ctypes import create_string_buffer

from indybench.core.natives import _files, _mappings
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref

_MS_SYNC = 0x4


@native("force0(Ljava/io/FileDescriptor;JJ)V")
@_files.io_errors()
def force(descriptor: Ref, address: int, size: int) -> None:
    _mappings.msync(address, size, _MS_SYNC)


@native("load0(JJ)V")
@_files.io_errors()
def load(address: int, size: int) -> None:
    _mappings.madvise(address, size, mmap.MADV_WILLNEED)


@native("unload0(JJ)V")
@_files.io_errors()
def unload(address: int, size: int) -> None:
    _mappings.madvise(address, size, mmap.MADV_DONTNEED)


@native("isLoaded0(JJJ)Z")
@_files.io_errors()
def is_loaded(address: int, size: int, page_count: int) -> bool:
    pages = create_string_buffer(page_count)
    _mappings.mincore(address, size, pages)
    return all(page & 1 for page in pages.raw)
