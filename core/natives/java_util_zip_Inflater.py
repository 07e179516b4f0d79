from functools import partial
from typing import Any

from indybench.core.natives import _zlib
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref


@native("init(Z)J")
def init(nowrap: bool) -> int:
    return _zlib.start("inflateInit2_", _zlib.window_bits(nowrap))


@native(
    "inflateBytesBytes(J[BII[BII)J",
    "inflateBytesBuffer(J[BIIJI)J",
    "inflateBufferBytes(JJI[BII)J",
    "inflateBufferBuffer(JJIJI)J",
)
def inflate(inflater: Ref, handle: int, *places: Any) -> int:
    stream = _zlib.streams[handle]
    progress = stream.pump(places, "inflate", _zlib.SYNC_FLUSH)
    if progress.status == _zlib.DATA_ERROR:
        inflater["inputConsumed"] = progress.consumed
        inflater["outputConsumed"] = progress.produced
        raise stream.error("java/util/zip/DataFormatException")
    if progress.status < 0 and progress.status != _zlib.BUF_ERROR:
        raise stream.error("java/lang/InternalError")
    return progress.packed(flag=progress.status == _zlib.NEED_DICT)


native("setDictionary(J[BII)V", "setDictionaryBuffer(JJI)V")(partial(_zlib.set_dictionary, "inflate"))
native("getAdler(J)I")(_zlib.get_adler)
native("reset(J)V")(partial(_zlib.reset, "inflate"))
native("end(J)V")(partial(_zlib.end, "inflate"))
