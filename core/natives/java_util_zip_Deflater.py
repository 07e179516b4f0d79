from functools import partial
from typing import Any

from indybench.core.natives import _zlib
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref

_DEFLATED = 8
_MEMORY_LEVEL = 8


@native("init(IIZ)J")
def init(level: int, strategy: int, nowrap: bool) -> int:
    return _zlib.start("deflateInit2_", level, _DEFLATED, _zlib.window_bits(nowrap), _MEMORY_LEVEL, strategy)


@native(
    "deflateBytesBytes(J[BII[BIIII)J",
    "deflateBytesBuffer(J[BIIJIII)J",
    "deflateBufferBytes(JJI[BIIII)J",
    "deflateBufferBuffer(JJIJIII)J",
)
def deflate(deflater: Ref, handle: int, *arguments: Any) -> int:
    """Either compresses or, given `parameters`, changes the level and strategy."""
    *places, flush, parameters = arguments
    stream = _zlib.streams[handle]
    if parameters:
        progress = stream.pump(places, "deflateParams", parameters >> 3, parameters >> 1 & 3)
    else:
        progress = stream.pump(places, "deflate", flush)
    if progress.status < 0 and progress.status != _zlib.BUF_ERROR:
        raise stream.error("java/lang/InternalError")
    return progress.packed(flag=bool(parameters) and progress.status == _zlib.BUF_ERROR)


native("setDictionary(J[BII)V", "setDictionaryBuffer(JJI)V")(partial(_zlib.set_dictionary, "deflate"))
native("getAdler(J)I")(_zlib.get_adler)
native("reset(J)V")(partial(_zlib.reset, "deflate"))
native("end(J)V")(partial(_zlib.end, "deflate"))
