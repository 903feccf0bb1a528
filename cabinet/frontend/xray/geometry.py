"""Where on the canvas the X-ray's marks go."""

from typing import Final, NamedTuple

from cabinet.board import CENTRE, Tile
from cabinet.frontend.ui.canvas import Point

TOP: Final = 24
"""Above this are the scores and the strip."""
BOTTOM: Final = 272
"""From here down are the timers, or a replay's timeline."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def overlaps(self, other: "Box") -> bool:
        return (
            -self.width < self.x - other.x < other.width
            and -self.height < self.y - other.y < other.height
        )


def centre(tile: Tile) -> Point:
    return tile[0] * 8 + CENTRE[0], tile[1] * 8 + CENTRE[1]


def tile_box(tile: Tile, margin: int = 0) -> Box:
    return Box(tile[0] * 8 - margin, tile[1] * 8 - margin, 8 + 2 * margin, 8 + 2 * margin)


def on_screen(tile: Tile) -> Tile:
    """The tile itself, or the nearest at the maze's edge."""
    return max(0, min(tile[0], 27)), max(TOP // 8, min(tile[1], BOTTOM // 8 - 1))
