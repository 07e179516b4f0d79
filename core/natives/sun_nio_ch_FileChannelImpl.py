import mmap
import os

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import throwable

_READ_ONLY, _READ_WRITE, _PRIVATE = range(3)
_MAX_TRANSFER = 0x7FFFF000
_PIECE = 1 << 20


@native("initIDs()J")
def allocation_granularity() -> int:
    return mmap.ALLOCATIONGRANULARITY


@native("maxDirectTransferSize0()I")
def max_direct_transfer_size() -> int:
    return _MAX_TRANSFER


@native("transferTo0(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;)J")
@_files.io_errors()
def transfer_to(channel: Ref, source: Ref, position: int, count: int, target: Ref) -> int:
    done = 0
    while data := os.pread(source["fd"], min(count - done, _PIECE), position + done):
        _files.write_all(target["fd"], data)
        done += len(data)
    return done


@native("map0(IJJZ)J")
@_files.io_errors()
def map_file(channel: Ref, mode: int, position: int, size: int, synchronous: bool) -> int:
    from indybench.core.natives import _mappings

    if synchronous:
        raise throwable("java/io/IOException", "map with mode MAP_SYNC unsupported")
    protection = mmap.PROT_READ if mode == _READ_ONLY else mmap.PROT_READ | mmap.PROT_WRITE
    sharing = mmap.MAP_PRIVATE if mode == _PRIVATE else mmap.MAP_SHARED
    return _mappings.mmap(None, size, protection, sharing, channel["fd"]["fd"], position)


@native("unmap0(JJ)I")
@_files.io_errors()
def unmap(address: int, size: int) -> int:
    from indybench.core.natives import _mappings

    return _mappings.munmap(address, size)
