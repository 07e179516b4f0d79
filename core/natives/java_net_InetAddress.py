"""Addresses work as values. There is no network, so the only host with a name is this one."""

from indybench.core.natives._registry import native


@native("isIPv4Available()Z")
def is_ipv4_available() -> bool:
    return True


@native("isIPv6Supported()Z")
def is_ipv6_supported() -> bool:
    return False
