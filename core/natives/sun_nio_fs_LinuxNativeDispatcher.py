"""Copying files, and the table of mounted file systems, which a FileStore looks itself up in."""

import re

from indybench.core.memory import raw
from indybench.core.natives._registry import native
from indybench.core.natives._unix import system_call, tables
from indybench.core.natives.sun_nio_fs_UnixCopyFile import transfer
from indybench.core.runtime.model import Ref

_END = -1


@native("setmntent0(JJ)J")
@system_call
def open_table(path: int, mode: int) -> int:
    table = open(raw.c_string(path), "rb")  # noqa: SIM115 (Java closes it)
    tables[table.fileno()] = table
    return table.fileno()


@native("getmntent0(JLsun/nio/fs/UnixMountEntry;JI)I")
@system_call
def read_entry(handle: int, entry: Ref, buffer: int, size: int) -> int:
    line = tables[handle].readline()
    if not line:
        return _END
    for name, text in zip(("name", "dir", "fstype", "opts"), line.split(b" "), strict=False):
        entry[name] = re.sub(rb"\\([0-7]{3})", lambda escape: bytes([int(escape[1], 8)]), text)
    return 0


@native("endmntent(J)V")
def close_table(handle: int) -> None:
    tables.pop(handle).close()


@native("posix_fadvise(IJJI)I")
def advise(fd: int, start: int, length: int, advice: int) -> int:
    """Advice may be ignored."""
    return 0


@native("directCopy0(IIJ)I")
def direct_copy(target: int, source: int, cancelled: int) -> int:
    transfer(target, source, cancelled)
    return 0
