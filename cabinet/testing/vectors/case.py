"""What a vector is made from. It holds no result: the board is run to get that."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

STILL: Final = ((21, 4), "up")
"""Pac-Man against a wall, far from the ghosts."""
AT_ENERGIZER: Final = ((2, 26), "left", (0, 4))
"""Pac-Man one pixel short of an energizer."""
BOTTOM_ROW: Final = ((2, 32), "right")
"""A ghost with nine tiles of corridor ahead."""


class Case:
    """`stick` is runs of a direction and frames, and a number alone is frames with no stick.

    `expect` names the results, as in "score pinky.decision". `waiting` names the ghosts in the
    house that take part. The other arguments are those of `Game.stage`.
    """

    def __init__(
        self,
        name: str,
        stick: int | Sequence[tuple[str, int]],
        expect: str,
        *,
        waiting: Sequence[str] = (),
        **staging: Any,
    ) -> None:
        self.name = name
        self.stick = [("none", stick)] if isinstance(stick, int) else stick
        self.expect = expect.split()
        self.waiting = waiting
        self.staging = staging


class VectorFile(NamedTuple):
    name: str
    rule: str
    cases: Sequence[Case]
    version: int = 1
    """The first version of the format that has all that its cases need."""
