"""What the natives of sun.nio.fs share."""

from collections.abc import Callable
from functools import wraps
from typing import BinaryIO, ParamSpec, TypeVar

from indybench.core.runtime.model import JavaError
from indybench.core.runtime.objects import construct

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

tables: dict[int, BinaryIO] = {}
"""The open mount tables, by handle."""


def system_call(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Turns the system's errors into UnixException."""

    @wraps(function)
    def call(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
        try:
            return function(*arguments, **keywords)
        except OSError as error:
            raise JavaError(construct("sun/nio/fs/UnixException", "(I)V", error.errno)) from None

    return call


def error_number(function: Callable[..., None]) -> Callable[..., int | None]:
    """For the natives that return the system's error, or 0."""

    def call(*arguments: object) -> int | None:
        try:
            function(*arguments)
        except OSError as error:
            return error.errno
        return 0

    return call
