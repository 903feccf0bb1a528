"""A moving picture, as the board hands it to a host."""

from typing import Final, NamedTuple

WAYS: Final = ("right", "down", "left", "up")
"""By direction, its word in a sprite's name."""


class Sprite(NamedTuple):
    """A picture by name, the actor's point in pixels, and one of the board's colour bytes."""

    name: str
    x: int
    y: int
    colour: int
