"""Later JDKs have these natives in FileDispatcherImpl."""

from indybench.core.natives import sun_nio_ch_FileDispatcherImpl as dispatcher
from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref

_MAX_TRANSFER = 0x7FFFF000

native("initIDs()J")(dispatcher.allocation_granularity)
native("unmap0(JJ)I")(dispatcher.unmap)


@native("maxDirectTransferSize0()I")
def max_direct_transfer_size() -> int:
    return _MAX_TRANSFER


@native("transferTo0(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;)J")
def transfer_to(channel: Ref, source: Ref, position: int, count: int, target: Ref) -> int:
    return dispatcher.transfer_to(source, position, count, target, append=False)


@native("map0(IJJZ)J")
def map_file(channel: Ref, mode: int, position: int, size: int, synchronous: bool) -> int:
    return dispatcher.map_file(channel["fd"], mode, position, size, synchronous)
