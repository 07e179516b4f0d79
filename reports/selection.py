"""Which part of a suite a run took. What it left out is not missing."""

import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Self

from msgspec import Struct

MOST_SHARDS = 1000


class Shard(Struct, frozen=True):
    index: int
    """From 1."""
    count: int

    def __post_init__(self) -> None:
        if not 1 <= self.index <= self.count <= MOST_SHARDS:
            raise ValueError(f"a shard I/N needs 1 <= I <= N <= {MOST_SHARDS}, and this is {self}")

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := re.fullmatch(r"([0-9]+)/([0-9]+)", text)):
            raise ValueError(f"{text!r} is not I/N, as in 2/4")
        return cls(int(match[1]), int(match[2]))

    def holds(self, identity: str) -> bool:
        """By the identity alone, so that a benchmark that is gone is missed by exactly one shard."""
        digest = blake2b(identity.encode(errors="replace"), digest_size=8).digest()
        return int.from_bytes(digest) % self.count == self.index - 1

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"


class Filter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pattern: str | None = None
    params: dict[str, tuple[str, ...]] = {}
    """The values that `-p` put in place of the declared ones."""
    shard: Shard | None = None

    def __post_init__(self) -> None:
        try:
            re.compile(self.pattern or "")
        except (re.error, RecursionError, OverflowError) as error:
            raise ValueError(f"{self.pattern!r} is not a regular expression: {error}") from error

    def admits(self, identity: str, params: Mapping[str, str]) -> bool:
        return (
            re.search(self.pattern or "", identity) is not None
            and all(params[name] in values for name, values in self.params.items() if name in params)
            and (self.shard is None or self.shard.holds(identity))
        )
