"""The C library's memory mappings. Java knows them by address, which Python's mmap does not."""

import os
from collections.abc import Callable
from ctypes import CDLL, c_int, c_int64, c_size_t, c_ssize_t, c_void_p, get_errno
from typing import Any

_libc = CDLL(None, use_errno=True)


def _function(name: str, result: Any, *parameters: Any) -> Callable[..., int]:
    """Each takes an address and a length first, and raises OSError."""
    function = _libc[name]
    function.restype, function.argtypes = result, (c_void_p, c_size_t, *parameters)

    def call(*arguments: Any) -> int:
        value: int = function(*arguments)
        if value == -1:
            raise OSError(get_errno(), os.strerror(get_errno()))
        return value

    return call


mmap = _function("mmap", c_ssize_t, c_int, c_int, c_int, c_int64)
munmap = _function("munmap", c_int)
msync = _function("msync", c_int, c_int)
madvise = _function("madvise", c_int, c_int)
mincore = _function("mincore", c_int, c_void_p)
