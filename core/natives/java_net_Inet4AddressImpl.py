from indybench.core.natives._registry import native
from indybench.core.runtime.model import Ref
from indybench.core.runtime.objects import array_from, construct, throwable

_NAME, _LOOPBACK = "localhost", bytes([127, 0, 0, 1])


@native("getLocalHostName()Ljava/lang/String;")
def get_local_host_name(resolver: Ref) -> str:
    return _NAME


@native("lookupAllHostAddr(Ljava/lang/String;)[Ljava/net/InetAddress;")
def look_up(resolver: Ref, name: str) -> Ref:
    if name.lower() != _NAME:
        raise throwable("java/net/UnknownHostException", f"{name}: indybench has no network")
    address = construct("java/net/Inet4Address", "(Ljava/lang/String;[B)V", name, _LOOPBACK)
    return array_from("java/net/InetAddress", [address])


@native("getHostByAddr([B)Ljava/lang/String;")
def get_host_by_address(resolver: Ref, address: Ref) -> str:
    if address.read() != _LOOPBACK:
        raise throwable("java/net/UnknownHostException")
    return _NAME
