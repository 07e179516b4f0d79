import os

from indybench.core.natives import _identity, _reflection
from indybench.core.natives._registry import native
from indybench.core.runtime import host, stack
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from

_MAX_ADJUSTMENT_SECONDS = 1 << 32


@native("initialize()V")
def initialize() -> None:
    pass


@native("getNanoTimeAdjustment(J)J")
def get_nano_time_adjustment(offset_seconds: int) -> int:
    adjustment = host.clock.read_wall() - offset_seconds * 10**9
    return adjustment if abs(adjustment // 10**9) < _MAX_ADJUSTMENT_SECONDS else -1


@native("getRuntimeArguments()[Ljava/lang/String;")
def get_runtime_arguments() -> Ref:
    arguments = [f"-D{key}={value}" for key, value in host.options.properties.items()]
    return array_from("java/lang/String", host.options.assertions.arguments() + arguments)


@native("latestUserDefinedLoader0()Ljava/lang/ClassLoader;")
def latest_user_defined_loader() -> Ref | None:
    for method, _ in stack.frames():
        loader = method.owner.loader.object
        if loader is None or _reflection.is_plumbing(method):
            continue
        if loader.cls.name != "jdk/internal/loader/ClassLoaders$PlatformClassLoader":
            return loader
    return None


@native("getuid()J")
def getuid() -> int:
    return _identity.number(os.getuid)


@native("geteuid()J")
def geteuid() -> int:
    return _identity.number(os.geteuid)


@native("getgid()J")
def getgid() -> int:
    return _identity.number(os.getgid)


@native("getegid()J")
def getegid() -> int:
    return _identity.number(os.getegid)
