"""Speeds. A speed is a ring of bits; an actor moves a pixel when a 1 comes round."""

from functools import cache
from math import gcd


class Rotor:
    """One position in a ring that never changes, so boards share rings and copy only a position.

    To consult a rotor, go on to `next` and read its `moves`.
    """

    __slots__ = ("moves", "next")

    def __init__(self, moves: bool) -> None:
        self.moves = moves
        self.next: Rotor = self


@cache
def rotor(pattern: int, percent: int = 100) -> Rotor:
    """A 32-bit pattern that has not yet turned. Scaled, its pixels are spread evenly."""
    if percent == 100:
        bits = [bool(pattern >> (31 - place) & 1) for place in range(32)]
    else:
        pixels = min(pattern.bit_count() * percent, 3200)
        length = 3200 // gcd(pixels, 3200)
        bits = [(n + 1) * pixels // 3200 > n * pixels // 3200 for n in range(length)]
    ring = [Rotor(bit) for bit in bits]
    for place, position in enumerate(ring):
        ring[place - 1].next = position
    return ring[-1]
