"""Waits and speeds.

A wait is kept as the number of the frame in which it ends. Ticks and seconds fall on a grid that
runs from power-on, so a wait's length depends on when it begins. That is why a pattern must start
on the right frame.

A speed is a rotor: a ring of bits. An actor moves a pixel when a 1 comes round.
"""

from functools import cache
from math import gcd


def after_ticks(frame: int, ticks: int) -> int:
    """The frame of the nth tick after this frame. A tick falls every sixth frame."""
    return ((frame + 1) // 6 + ticks) * 6 - 1


def after_seconds(frame: int, seconds: int) -> int:
    """The frame of the nth second after this frame."""
    return ((frame + 1) // 60 + seconds) * 60 - 1


class Rotor:
    """One position in a ring that never changes, so boards share rings and copy only a position.

    To consult a rotor, go on to `next` and read its `moves`.
    """

    __slots__ = ("moves", "next", "recipe")

    def __init__(self, moves: bool, recipe: tuple[int, int, int]) -> None:
        self.moves = moves
        self.next: Rotor = self
        self.recipe = recipe
        """The arguments for which `rotor` gives this position."""


def rotor(pattern: int, percent: int = 100, position: int = -1) -> Rotor:
    """A 32-bit pattern, by default one that has not yet turned."""
    return _ring(pattern, percent)[position]


def pixels_a_frame(position: Rotor) -> float:
    """The average over its whole ring, which turns twice in a frame."""
    pattern, percent, _ = position.recipe
    ring = _ring(pattern, percent)
    return 2 * sum([each.moves for each in ring]) / len(ring)


@cache
def _ring(pattern: int, percent: int) -> list[Rotor]:
    """A pattern's ring of positions. At another speed than 100%, its pixels are spread evenly."""
    if percent == 100:
        bits = [bool(pattern >> (31 - place) & 1) for place in range(32)]
    else:
        pixels = min(pattern.bit_count() * percent, 3200)
        length = 3200 // gcd(pixels, 3200)
        bits = [(n + 1) * pixels // 3200 > n * pixels // 3200 for n in range(length)]
    ring = [Rotor(bit, (pattern, percent, place)) for place, bit in enumerate(bits)]
    for place, position in enumerate(ring):
        ring[place - 1].next = position
    return ring
