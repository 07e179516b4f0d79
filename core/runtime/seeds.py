"""Restarts the JDK's shared sources of randomness, which any code can move on by drawing from them."""

from _blake2 import blake2b  # hashlib's, without the 4 MB of OpenSSL that hashlib loads
from itertools import count

from indybench.core.runtime import loading, threads

_SOURCES = {
    "java/util/Random": ("seedUniquifier",),
    "java/util/SplittableRandom": ("defaultGen",),
    "java/util/concurrent/ThreadLocalRandom": ("seeder",),
    "java/util/Collections": ("r", "seed"),
    "java/lang/Math$RandomNumberGeneratorHolder": ("randomNumberGenerator", "seed"),
    "java/lang/StrictMath$RandomNumberGeneratorHolder": ("randomNumberGenerator", "seed"),
}
"""The fields that lead from a class to an AtomicLong."""

_phases = count()


def reseed() -> None:
    """Each phase has sequences of its own, so that none repeats the values of an earlier one."""
    phase, loaded = next(_phases), loading.loader_of(None).classes
    for name, (static, *fields) in _SOURCES.items():
        if (cls := loaded.get(name)) and cls.is_initialised and (holder := cls[cls.field(static)]):
            for field in fields:
                holder = holder[field]
            holder["value"] = _seed(phase, name)
    for index, thread in enumerate(each for each in threads.live_threads() if not each.is_service):
        if thread.object["threadLocalRandomProbe"]:  # or it will take a seed when it first needs one
            thread.object["threadLocalRandomSeed"] = _seed(phase, index)
            thread.object["threadLocalRandomSecondarySeed"] = _seed(phase, index) >> 17


def _seed(phase: int, name: object) -> int:
    """Of 48 bits, as java.util.Random keeps it, and odd, since one source is only ever multiplied."""
    return int.from_bytes(blake2b(f"{phase} {name}".encode(), digest_size=6).digest()) | 1
