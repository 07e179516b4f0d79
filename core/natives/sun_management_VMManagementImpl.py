"""What libraries ask the management beans as they start. Every optional kind of monitoring is off."""

import os

from indybench.core.natives import _identity
from indybench.core.natives._registry import native
from indybench.core.natives.java_lang_Thread import platform_threads
from indybench.core.natives.jdk_internal_misc_VM import get_runtime_arguments
from indybench.core.runtime import host, threads
from indybench.core.runtime.model import Ref


@native("getVersion0()Ljava/lang/String;")
def get_version() -> str:
    return "4.0"


@native("initOptionalSupportFields()V")
def init_optional_support_fields() -> None:
    """They all stay false."""


@native(
    "isThreadContentionMonitoringEnabled()Z",
    "isThreadCpuTimeEnabled()Z",
    "isThreadAllocatedMemoryEnabled()Z",
    "getVerboseClass()Z",
    "getVerboseGC()Z",
)
def is_enabled(management: Ref) -> bool:
    return False


@native("getVmArguments0()[Ljava/lang/String;")
def get_vm_arguments(management: Ref) -> Ref:
    return get_runtime_arguments()


@native("getProcessId()I")
def get_process_id(management: Ref) -> int:
    return _identity.number(os.getpid)


@native("getAvailableProcessors()I")
def get_available_processors(management: Ref) -> int:
    return host.options.processors


@native("getUptime0()J")
def get_uptime(management: Ref) -> int:
    return (host.clock.read_wall() - host.clock.started) // 1_000_000


@native("getStartupTime()J")
def get_startup_time(management: Ref) -> int:
    return host.clock.started // 1_000_000


@native("getLiveThreadCount()I")
def get_live_thread_count(management: Ref) -> int:
    return len(platform_threads())


@native("getDaemonThreadCount()I")
def get_daemon_thread_count(management: Ref) -> int:
    return sum(threads.holder_of(thread)["daemon"] for thread in platform_threads())


@native("getUnloadedClassCount()J")
def get_unloaded_class_count(management: Ref) -> int:
    return 0
