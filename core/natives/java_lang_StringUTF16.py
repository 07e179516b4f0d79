import sys

from indybench.core.natives._registry import native


@native("isBigEndian()Z")
def is_big_endian() -> bool:
    return sys.byteorder == "big"
