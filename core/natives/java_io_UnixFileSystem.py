"""The operations of java.io.File, most of which report failure by their result alone."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec

from indybench.core.natives import _files
from indybench.core.natives._registry import native
from indybench.core.runtime.loading import boot_class
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from, new_array, non_null

_Parameters = ParamSpec("_Parameters")

_EXISTS, _REGULAR, _DIRECTORY = 1, 2, 4
_SPACE_TOTAL, _SPACE_FREE, _SPACE_USABLE = 0, 1, 2
_USUAL_NAME_MAX = 255
_FIRST_LISTING_CAPACITY = 16


def _zero_on_failure(function: Callable[_Parameters, int]) -> Callable[_Parameters, int]:
    """Zero is also false."""

    @wraps(function)
    def attempt(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> int:
        try:
            return function(*arguments, **keywords)
        except OSError:
            return False

    return attempt


def _path(file: Ref) -> bytes:
    return _files.encode(non_null(file)["path"].text())


@native("canonicalize0(Ljava/lang/String;)Ljava/lang/String;")
def canonicalize(system: Ref, path: str) -> str:
    """Resolves the longest prefix that exists, and only tidies the rest."""
    prefix, rest = _files.encode(path.partition("\0")[0]), b""
    with _files.io_errors():
        while True:
            try:
                return _files.decode(
                    os.path.normpath(os.path.join(os.path.realpath(prefix, strict=True), rest))
                )
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                prefix, name = os.path.split(prefix)
                if not name:
                    raise
                rest = os.path.join(name, rest)


@native("getBooleanAttributes0(Ljava/io/File;)I")
@_zero_on_failure
def get_boolean_attributes(system: Ref, file: Ref) -> int:
    mode = os.stat(_path(file)).st_mode
    return _EXISTS | _REGULAR * stat.S_ISREG(mode) | _DIRECTORY * stat.S_ISDIR(mode)


@native("checkAccess(Ljava/io/File;I)Z")
def check_access(system: Ref, file: Ref, access: int) -> bool:
    return os.access(_path(file), access)  # Java numbers read, write and execute as POSIX does


@native("getLastModifiedTime(Ljava/io/File;)J")
@_zero_on_failure
def get_last_modified_time(system: Ref, file: Ref) -> int:
    return os.stat(_path(file)).st_mtime_ns // 10**6


@native("setLastModifiedTime(Ljava/io/File;J)Z")
@_zero_on_failure
def set_last_modified_time(system: Ref, file: Ref, milliseconds: int) -> bool:
    os.utime(_path(file), ns=(os.stat(_path(file)).st_atime_ns, milliseconds * 10**6))
    return True


@native("getLength(Ljava/io/File;)J")
@_zero_on_failure
def get_length(system: Ref, file: Ref) -> int:
    return os.stat(_path(file)).st_size


@native("setPermission(Ljava/io/File;IZZ)Z")
@_zero_on_failure
def set_permission(system: Ref, file: Ref, access: int, enable: bool, owner_only: bool) -> bool:
    bits = access * (0o100 if owner_only else 0o111)
    mode = os.stat(_path(file)).st_mode
    os.chmod(_path(file), mode | bits if enable else mode & ~bits)
    return True


@native("setReadOnly(Ljava/io/File;)Z")
def set_read_only(system: Ref, file: Ref) -> int:
    return set_permission(system, file, os.W_OK, enable=False, owner_only=False)


@native("createFileExclusively(Ljava/lang/String;)Z")
def create_file_exclusively(system: Ref, path: str) -> bool:
    with _files.io_errors(), suppress(FileExistsError):
        _files.close(_files.open_file(_files.encode(path), os.O_RDWR | os.O_CREAT | os.O_EXCL))
        return True
    return False


@native("createDirectory(Ljava/io/File;)Z")
@_zero_on_failure
def create_directory(system: Ref, file: Ref) -> bool:
    os.mkdir(_path(file))
    return True


@native("delete0(Ljava/io/File;)Z")
@_zero_on_failure
def delete(system: Ref, file: Ref) -> bool:
    remove = os.rmdir if stat.S_ISDIR(os.lstat(_path(file)).st_mode) else os.unlink
    remove(_path(file))
    return True


@native("rename0(Ljava/io/File;Ljava/io/File;)Z")
@_zero_on_failure
def rename(system: Ref, source: Ref, target: Ref) -> bool:
    os.rename(_path(source), _path(target))
    return True


@native("list(Ljava/io/File;)[Ljava/lang/String;")
def list_directory(system: Ref, directory: Ref) -> Ref | None:
    try:
        names = _files.listing(_path(directory))
    except OSError:
        return None
    # HotSpot gathers the names in an array that doubles, and then trims it.
    capacity = _FIRST_LISTING_CAPACITY
    while capacity < len(names):
        new_array(boot_class("java/lang/String"), capacity)
        capacity *= 2
    if capacity > len(names):
        new_array(boot_class("java/lang/String"), capacity)
    return array_from("java/lang/String", list(map(_files.decode, names)))


@native("getSpace(Ljava/io/File;I)J")
@_zero_on_failure
def get_space(system: Ref, file: Ref, kind: int) -> int:
    store = os.statvfs(_path(file))
    blocks = {_SPACE_TOTAL: store.f_blocks, _SPACE_USABLE: store.f_bavail, _SPACE_FREE: store.f_bfree}
    return store.f_frsize * blocks[kind]


@native("getNameMax0(Ljava/lang/String;)J")
def get_name_max(system: Ref, path: str | None) -> int:
    if path is not None:
        with suppress(OSError, ValueError):
            return os.pathconf(_files.encode(path), "PC_NAME_MAX")
    return _USUAL_NAME_MAX
