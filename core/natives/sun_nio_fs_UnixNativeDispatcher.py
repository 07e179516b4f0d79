"""The system calls behind java.nio.file. A path is the address of a C string."""

import errno
import grp
import os
import pwd
import sys
from collections.abc import Iterator
from contextlib import suppress

from indybench.core.memory import raw
from indybench.core.natives import _files
from indybench.core.natives._buffers import store
from indybench.core.natives._conversions import signed
from indybench.core.natives._registry import native
from indybench.core.natives._unix import error_number, system_call, tables
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import static_value

_ATTRIBUTES = "Lsun/nio/fs/UnixFileAttributes;"
_UNKNOWN_ID = -1

_path = raw.c_string
_directories: dict[int, Iterator[bytes]] = {}
"""The entries still to be read from each open directory, whose handle is its file descriptor."""


@native("init()I")
def capabilities() -> int:
    names = ["OPENAT", "FUTIMES", "FUTIMENS", "LUTIMES", *["XATTR"] * (sys.platform == "linux")]
    return sum(static_value("sun/nio/fs/UnixNativeDispatcher", f"SUPPORTS_{name}", 0) for name in names)


@native("strerror(I)[B")
def strerror(number: int) -> bytes:
    return _files.encode(os.strerror(number))


# Open files


@native("open0(JII)I")
@system_call
def open_file(path: int, mode: int, permissions: int) -> int:
    return _files.open_file(_path(path), mode, permissions)


@native("openat0(IJII)I")
@system_call
def openat(directory: int, path: int, mode: int, permissions: int) -> int:
    return _files.open_file(_path(path), mode, permissions, directory)


@native("dup(I)I")
@system_call
def dup(fd: int) -> int:
    return os.dup(fd)


@native("close0(I)V")
@system_call
def close(fd: int) -> None:
    _files.close(fd)


@native("read(IJI)I")
@system_call
def read(fd: int, address: int, count: int) -> int:
    return store(address, _files.read(fd, count))


@native("write(IJI)I")
@system_call
def write(fd: int, address: int, count: int) -> int:
    return os.write(fd, raw.view(address, count))


# Names


@native("getcwd()[B")
@system_call
def getcwd() -> bytes:
    return os.getcwdb()


@native("realpath0(J)[B")
@system_call
def realpath(path: int) -> bytes:
    os.stat(_path(path))  # Python alone would let `..` step out of a file
    return os.path.realpath(_path(path), strict=True)


@native("readlink0(J)[B")
@system_call
def readlink(path: int) -> bytes:
    return os.readlink(_path(path))


@native("link0(JJ)V")
@system_call
def link(existing: int, new: int) -> None:
    os.link(_path(existing), _path(new))


@native("symlink0(JJ)V")
@system_call
def symlink(target: int, new: int) -> None:
    os.symlink(_path(target), _path(new))


@native("mknod0(JIJ)V")
@system_call
def mknod(path: int, mode: int, device: int) -> None:
    os.mknod(_path(path), mode, device)


@native("rename0(JJ)V")
@system_call
def rename(source: int, target: int) -> None:
    os.rename(_path(source), _path(target))


@native("renameat0(IJIJ)V")
@system_call
def renameat(source_directory: int, source: int, target_directory: int, target: int) -> None:
    os.rename(_path(source), _path(target), src_dir_fd=source_directory, dst_dir_fd=target_directory)


@native("unlink0(J)V")
@system_call
def unlink(path: int) -> None:
    os.unlink(_path(path))


@native("unlinkat0(IJI)V")
@system_call
def unlinkat(directory: int, path: int, is_directory: int) -> None:
    remove = os.rmdir if is_directory else os.unlink
    remove(_path(path), dir_fd=directory)


# Directories


@native("mkdir0(JI)V")
@system_call
def mkdir(path: int, permissions: int) -> None:
    os.mkdir(_path(path), permissions)


@native("rmdir0(J)V")
@system_call
def rmdir(path: int) -> None:
    os.rmdir(_path(path))


@native("opendir0(J)J")
def opendir(path: int) -> int:
    return fdopendir(open_file(path, os.O_RDONLY | os.O_DIRECTORY, 0))


@native("fdopendir(I)J")
@system_call
def fdopendir(fd: int) -> int:
    _directories[fd] = iter([b".", b"..", *_files.listing(fd)])
    return fd


@native("readdir(J)[B")
def readdir(handle: int) -> bytes | None:
    return next(_directories[handle], None)


@native("closedir(J)V")
def closedir(handle: int) -> None:
    del _directories[handle]
    close(handle)


# Attributes


@native("exists0(J)Z")
def exists(path: int) -> bool:
    return os.access(_path(path), os.F_OK)


def _access(path: int, mode: int) -> None:
    if not os.access(_path(path), mode):
        os.stat(_path(path))  # raises the reason, unless that is the file's own permissions
        raise OSError(errno.EACCES, None)


native("access0(JI)V")(system_call(_access))
native("access0(JI)I")(error_number(_access))


@native("stat1(J)I")
def mode_or_zero(path: int) -> int:
    try:
        return os.stat(_path(path)).st_mode
    except OSError:
        return 0


def _stat(path: int, attributes: Ref) -> None:
    _fill(attributes, os.stat(_path(path)))


native(f"stat0(J{_ATTRIBUTES})V")(system_call(_stat))
native(f"stat0(J{_ATTRIBUTES})I")(error_number(_stat))


@native(f"lstat0(J{_ATTRIBUTES})V")
@system_call
def lstat(path: int, attributes: Ref) -> None:
    _fill(attributes, os.lstat(_path(path)))


@native(f"fstat(I{_ATTRIBUTES})V")
@system_call
def fstat(fd: int, attributes: Ref) -> None:
    _fill(attributes, os.fstat(fd))


@native(f"fstatat0(IJI{_ATTRIBUTES})V")
@system_call
def fstatat(directory: int, path: int, no_follow: int, attributes: Ref) -> None:
    _fill(attributes, os.stat(_path(path), dir_fd=directory, follow_symlinks=not no_follow))


def _fill(attributes: Ref, status: os.stat_result) -> None:
    for name in ("st_mode", "st_nlink", "st_uid", "st_gid"):
        attributes[name] = signed(getattr(status, name))
    for name in ("st_ino", "st_dev", "st_rdev", "st_size"):
        attributes[name] = signed(getattr(status, name), 64)
    for name in ("st_atime", "st_mtime", "st_ctime"):
        attributes[f"{name}_sec"], attributes[f"{name}_nsec"] = divmod(getattr(status, f"{name}_ns"), 10**9)


@native("statvfs0(JLsun/nio/fs/UnixFileStoreAttributes;)V")
@system_call
def statvfs(path: int, attributes: Ref) -> None:
    status = os.statvfs(_path(path))
    for name in ("f_frsize", "f_blocks", "f_bfree", "f_bavail"):
        attributes[name] = getattr(status, name)


@native("chmod0(JI)V")
@system_call
def chmod(path: int, mode: int) -> None:
    os.chmod(_path(path), mode)


@native("fchmod(II)V")
@system_call
def fchmod(fd: int, mode: int) -> None:
    os.fchmod(fd, mode)


@native("fchmodatNoFollowSupported0()Z")
def can_chmod_links() -> bool:
    """Without this, Java opens the file and uses fchmod."""
    return False


@native("fchmodat0(IJII)V")
@system_call
def fchmodat(directory: int, path: int, mode: int, no_follow: int) -> None:
    os.chmod(_path(path), mode, dir_fd=directory, follow_symlinks=not no_follow)


@native("chown0(JII)V")
@system_call
def chown(path: int, user: int, group: int) -> None:
    os.chown(_path(path), user, group)


@native("lchown0(JII)V")
@system_call
def lchown(path: int, user: int, group: int) -> None:
    os.lchown(_path(path), user, group)


@native("fchown(III)V")
@system_call
def fchown(fd: int, user: int, group: int) -> None:
    os.fchown(fd, user, group)


@native("utimes0(JJJ)V")
@system_call
def utimes(path: int, accessed_us: int, modified_us: int) -> None:
    os.utime(_path(path), ns=(accessed_us * 1000, modified_us * 1000))


@native("lutimes0(JJJ)V")
@system_call
def lutimes(path: int, accessed_us: int, modified_us: int) -> None:
    os.utime(_path(path), ns=(accessed_us * 1000, modified_us * 1000), follow_symlinks=False)


@native("futimes(IJJ)V")
def futimes(fd: int, accessed_us: int, modified_us: int) -> None:
    futimens(fd, accessed_us * 1000, modified_us * 1000)


@native("futimens(IJJ)V")
@system_call
def futimens(fd: int, accessed_ns: int, modified_ns: int) -> None:
    os.utime(fd, ns=(accessed_ns, modified_ns))


@native("utimensat0(IJJJI)V")
@system_call
def utimensat(directory: int, path: int, accessed_ns: int, modified_ns: int, no_follow: int) -> None:
    os.utime(_path(path), ns=(accessed_ns, modified_ns), dir_fd=directory, follow_symlinks=not no_follow)


# Extended attributes, which Python reaches only on Linux


@native("flistxattr(IJI)I")
@system_call
def flistxattr(fd: int, address: int, size: int) -> int:
    names = os.listxattr(fd) if sys.platform == "linux" else []
    return _deliver(b"".join(os.fsencode(name) + b"\0" for name in names), address, size)


@native("fgetxattr0(IJJI)I")
@system_call
def fgetxattr(fd: int, name: int, address: int, size: int) -> int:
    return _deliver(os.getxattr(fd, raw.c_string(name)), address, size)


@native("fsetxattr0(IJJI)V")
@system_call
def fsetxattr(fd: int, name: int, address: int, size: int) -> None:
    os.setxattr(fd, raw.c_string(name), raw.view(address, size))


@native("fremovexattr0(IJ)V")
@system_call
def fremovexattr(fd: int, name: int) -> None:
    os.removexattr(fd, raw.c_string(name))


def _deliver(data: bytes, address: int, size: int) -> int:
    """A size of 0 asks only for the length."""
    if 0 < size < len(data):
        raise OSError(errno.ERANGE, None)
    return store(address, data) if size else len(data)


# Mount tables


@native("getlinelen(J)I")
@system_call
def getlinelen(handle: int) -> int:
    return len(tables[handle].readline()) or -1


@native("rewind(J)V")
@system_call
def rewind(handle: int) -> None:
    tables[handle].seek(0)


# Owners


@native("getpwuid(I)[B")
@system_call
def getpwuid(user: int) -> bytes:
    with suppress(KeyError):
        return os.fsencode(pwd.getpwuid(user).pw_name)
    raise OSError(errno.ENOENT, None)


@native("getgrgid(I)[B")
@system_call
def getgrgid(group: int) -> bytes:
    with suppress(KeyError):
        return os.fsencode(grp.getgrgid(group).gr_name)
    raise OSError(errno.ENOENT, None)


@native("getpwnam0(J)I")
def getpwnam(name: int) -> int:
    with suppress(KeyError):
        return signed(pwd.getpwnam(os.fsdecode(raw.c_string(name))).pw_uid)
    return _UNKNOWN_ID


@native("getgrnam0(J)I")
def getgrnam(name: int) -> int:
    with suppress(KeyError):
        return signed(grp.getgrnam(os.fsdecode(raw.c_string(name))).gr_gid)
    return _UNKNOWN_ID
