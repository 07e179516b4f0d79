"""Class data sharing, which is always off."""

from indybench.core.natives._registry import native
from indybench.core.runtime import host
from indybench.core.runtime.model import JavaClass

_SALT_SEED = 0x5EED


@native(
    "isDumpingArchive0()Z",
    "isDumpingClassList0()Z",
    "isSharingEnabled0()Z",
    "getCDSConfigStatus()I",
    "needsClassInitBarrier0(Ljava/lang/Class;)Z",
)
def is_on(*arguments: object) -> bool:
    return False


@native("initializeFromArchive(Ljava/lang/Class;)V")
def initialize_from_archive(cls: JavaClass) -> None:
    pass


@native("getRandomSeedForDumping()J")
def get_random_seed_for_dumping() -> int:
    """Fixes the order of `Set.of` and `Map.of`. Given 0, they take their salt from the clock."""
    return _SALT_SEED if host.options.repeatable else 0
