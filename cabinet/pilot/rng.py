"""Seeded random numbers for searches."""


class Rng:
    """A Lehmer generator: the same in every Python, and cheap when compiled."""

    __slots__ = ("_state",)

    def __init__(self, seed: int) -> None:
        self._state = (seed * 2654435761 + 12345) % 2147483646 + 1

    def below(self, limit: int) -> int:
        """A number from 0 to `limit - 1`."""
        self._state = self._state * 48271 % 2147483647
        return (self._state >> 8) % limit
