"""The system calls behind FileChannel."""

import fcntl
import mmap
import os
import stat
import struct

from indybench.core.memory import raw
from indybench.core.natives import _files
from indybench.core.natives._buffers import store
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import throwable

_FD = "Ljava/io/FileDescriptor;"
_END_OF_FILE, _UNSUPPORTED = -1, -4
_READ_ONLY, _READ_WRITE, _PRIVATE = range(3)
_NO_LOCK, _LOCKED = -1, 0
_TO_THE_END = 2**63 - 1
_IOVEC = struct.Struct("PN")


@native("canTransferToFromOverlappedMap0()Z")
def can_transfer_to_from_overlapped_map() -> bool:
    return True


@native(f"read0({_FD}JI)I")
@_files.io_errors()
def read(descriptor: Ref, address: int, count: int) -> int:
    return store(address, _files.read(descriptor["fd"], count)) or _END_OF_FILE


@native(f"pread0({_FD}JIJ)I")
@_files.io_errors()
def pread(descriptor: Ref, address: int, count: int, position: int) -> int:
    return store(address, os.pread(descriptor["fd"], count, position)) or _END_OF_FILE


@native(f"readv0({_FD}JI)J")
@_files.io_errors()
def readv(descriptor: Ref, vector: int, count: int) -> int:
    return os.readv(descriptor["fd"], _buffers(vector, count)) or _END_OF_FILE


@native(f"write0({_FD}JI)I")
@_files.io_errors()
def write(descriptor: Ref, address: int, count: int) -> int:
    return os.write(descriptor["fd"], raw.view(address, count))


@native(f"pwrite0({_FD}JIJ)I")
@_files.io_errors()
def pwrite(descriptor: Ref, address: int, count: int, position: int) -> int:
    return os.pwrite(descriptor["fd"], raw.view(address, count), position)


@native(f"writev0({_FD}JI)J")
@_files.io_errors()
def writev(descriptor: Ref, vector: int, count: int) -> int:
    return os.writev(descriptor["fd"], _buffers(vector, count))


def _buffers(vector: int, count: int) -> list[memoryview]:
    return [raw.view(*entry) for entry in _IOVEC.iter_unpack(raw.view(vector, count * _IOVEC.size))]


@native(f"seek0({_FD}J)J")
@_files.io_errors()
def seek(descriptor: Ref, position: int) -> int:
    """A negative position only asks for the current one."""
    fd = descriptor["fd"]
    return _files.position(fd) if position < 0 else os.lseek(fd, position, os.SEEK_SET)


@native(f"size0({_FD})J")
@_files.io_errors()
def size(descriptor: Ref) -> int:
    return _files.length(descriptor["fd"])


@native(f"truncate0({_FD}J)I")
@_files.io_errors()
def truncate(descriptor: Ref, length: int) -> int:
    os.ftruncate(descriptor["fd"], length)
    return 0


@native(f"force0({_FD}Z)I")
@_files.io_errors()
def force(descriptor: Ref, with_metadata: bool) -> int:
    os.fsync(descriptor["fd"])
    return 0


@native(f"lock0({_FD}ZJJZ)I")
@_files.io_errors()
def lock(descriptor: Ref, blocking: bool, start: int, length: int, shared: bool) -> int:
    operation = (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if blocking else fcntl.LOCK_NB)
    try:
        _lock_range(descriptor, operation, start, length)
    except (BlockingIOError, PermissionError):
        return _NO_LOCK
    return _LOCKED


@native(f"release0({_FD}JJ)V")
@_files.io_errors()
def release(descriptor: Ref, start: int, length: int) -> None:
    _lock_range(descriptor, fcntl.LOCK_UN, start, length)


def _lock_range(descriptor: Ref, operation: int, start: int, length: int) -> None:
    fcntl.lockf(descriptor["fd"], operation, 0 if length == _TO_THE_END else length, start)


@native(f"close0({_FD})V")
def close(descriptor: Ref) -> None:
    close_fd(descriptor["fd"])


@native("closeIntFD(I)V")
@_files.io_errors()
def close_fd(fd: int) -> None:
    if fd != _files.CLOSED:
        _files.close(fd)


@native(f"available0({_FD})I")
@_files.io_errors()
def available(descriptor: Ref) -> int:
    return _files.available(descriptor["fd"])


@native(f"isOther0({_FD})Z")
@_files.io_errors()
def is_other(descriptor: Ref) -> bool:
    return stat.S_IFMT(os.fstat(descriptor["fd"]).st_mode) not in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFLNK)


@native(f"transferTo0({_FD}JJ{_FD}Z)J")
@_files.io_errors()
def transfer_to(source: Ref, position: int, count: int, target: Ref, append: bool) -> int:
    return _files.copy(source["fd"], target["fd"], count, position)


@native(f"transferFrom0({_FD}{_FD}JJZ)J")
def transfer_from(source: Ref, target: Ref, position: int, count: int, append: bool) -> int:
    """As on a kernel without copy_file_range, Java then copies by itself."""
    return _UNSUPPORTED


@native("allocationGranularity0()J")
def allocation_granularity() -> int:
    return mmap.ALLOCATIONGRANULARITY


@native(f"map0({_FD}IJJZ)J")
@_files.io_errors()
def map_file(descriptor: Ref, mode: int, position: int, size: int, synchronous: bool) -> int:
    from indybench.core.natives import _mappings

    if synchronous:
        raise throwable("java/io/IOException", "map with mode MAP_SYNC unsupported")
    protection = mmap.PROT_READ if mode == _READ_ONLY else mmap.PROT_READ | mmap.PROT_WRITE
    sharing = mmap.MAP_PRIVATE if mode == _PRIVATE else mmap.MAP_SHARED
    return _mappings.mmap(None, size, protection, sharing, descriptor["fd"], position)


@native("unmap0(JJ)I")
@_files.io_errors()
def unmap(address: int, size: int) -> int:
    from indybench.core.natives import _mappings

    return _mappings.munmap(address, size)
