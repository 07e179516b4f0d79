"""What the VM shows Java of the world outside: its options and the time."""

import time

from indybench.core.options import Options

options: Options  # set once, before boot


class Clock:
    """The host's clock."""

    concealed = False
    """Readings by uncounted code must leave no trace."""

    def __init__(self) -> None:
        self.started = time.time_ns()

    def nanoseconds(self) -> int:
        """A monotonic reading that has no effect on later ones."""
        return time.monotonic_ns()

    def read(self) -> int:
        """A monotonic reading for Java."""
        return self.nanoseconds()

    def read_wall(self) -> int:
        """Nanoseconds since 1970, for Java."""
        return time.time_ns()

    def wait_until(self, nanoseconds: int) -> None:
        time.sleep(min(max(nanoseconds - self.nanoseconds(), 0) / 1e9, 3600))

    def pass_quantum(self) -> None:
        """One thread ran for a scheduling quantum while another waited for a time."""

    def reseed(self) -> None:
        """Makes later readings independent of the number of earlier ones."""


class VirtualClock(Clock):
    """A clock that moves only when it is read or waited for."""

    READING_NS = 50
    QUANTUM_NS = 100_000
    SECOND_NS = 1_000_000_000
    RESEED_PERIOD_NS = 10 * SECOND_NS  # longer than a set-up's readings, shorter than a cache's expiry
    EPOCH_NS = 1_700_000_000 * SECOND_NS

    def __init__(self) -> None:
        self.now = self.SECOND_NS
        self.concealed_ns = 0
        self.started = self.EPOCH_NS + self.now

    def nanoseconds(self) -> int:
        return self.now

    def read(self) -> int:
        if self.concealed:
            self.concealed_ns += self.READING_NS
            return self.now + self.concealed_ns
        self.now += self.READING_NS
        return self.now

    def read_wall(self) -> int:
        return self.EPOCH_NS + self.read()

    def wait_until(self, nanoseconds: int) -> None:
        self.now = max(self.now, nanoseconds)

    def pass_quantum(self) -> None:
        self.now += self.QUANTUM_NS

    def reseed(self) -> None:
        self.now += self.RESEED_PERIOD_NS - self.now % self.RESEED_PERIOD_NS  # never backwards


clock = Clock()
