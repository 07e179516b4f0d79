import os
import time
from contextlib import suppress

from indybench.core.natives._registry import native
from indybench.core.runtime import host


@native("getSystemTimeZoneID(Ljava/lang/String;)Ljava/lang/String;")
def get_system_time_zone_id(java_home: str) -> str | None:
    if host.options.repeatable:
        return "UTC"
    name = os.environ.get("TZ") or _configured_zone()
    return name and name.removeprefix(":").removeprefix("posix/")


@native("getSystemGMTOffsetID()Ljava/lang/String;")
def get_system_gmt_offset_id() -> str:
    offset = 0 if host.options.repeatable else time.localtime().tm_gmtoff
    hours, minutes = divmod(abs(offset) // 60, 60)
    return f"GMT{'-' if offset < 0 else '+'}{hours:02}:{minutes:02}" if offset else "GMT"


def _configured_zone() -> str | None:
    with suppress(OSError), open("/etc/timezone") as file:
        if name := file.readline().strip():
            return name
    return os.path.realpath("/etc/localtime").partition("zoneinfo/")[2] or None
