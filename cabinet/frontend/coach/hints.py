"""What the coach draws over the maze: the route ahead, the next turn, and a fault's place."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Final

from cabinet.board import MAZE_WIDTH
from cabinet.frontend.coach.progress import Hints
from cabinet.frontend.coach.run import Run
from cabinet.frontend.ui.canvas import Canvas, Point
from cabinet.patterns.route import OFFSETS, Leg, Tile
from cabinet.render import palette

_TILES_AHEAD: Final = 22
_LAST_MOMENT: Final = 3
"""Tiles."""


def centre(tile: Tile) -> Point:
    return 8 * tile[0] + 4, 8 * tile[1] + 4


def draw_hints(canvas: Canvas, run: Run, hints: Hints) -> None:
    ahead = list(islice(_ahead(run), _TILES_AHEAD))
    turns = [(place, leg) for place, (_, leg) in enumerate(ahead) if leg is not None]
    if hints is Hints.ROUTE:
        _draw_route(canvas, [tile for tile, _ in ahead])
        for _, leg in turns[1:2]:
            draw_turn(canvas, leg, palette.TEAL, 4)
    if turns and hints is not Hints.NONE:
        place, leg = turns[0]
        if hints is not Hints.LAST_MOMENT or place <= _LAST_MOMENT:
            draw_turn(canvas, leg, palette.GREEN)


def draw_turn(canvas: Canvas, leg: Leg, shade: int, size: int = 6) -> None:
    """An arrowhead that stands in the turn's tile and points the way out."""
    x, y = centre(leg.turn_tile)
    across, down = OFFSETS[leg.letter]
    for reach, fill in ((size + 2, palette.BLACK), (size, shade)):
        back = (reach - size) // 2 + 1
        base_x, base_y = x - across * back, y - down * back
        canvas.triangle(
            (x + across * (reach + 1), y + down * (reach + 1)),
            (base_x + down * reach, base_y + across * reach),
            (base_x - down * reach, base_y - across * reach),
            fill,
        )


def _ahead(run: Run) -> Iterator[tuple[Tile, Leg | None]]:
    """The tiles from Pac-Man's on, each with its leg if a turn is still to be made there."""
    pacman = run.board.pacman
    here = pacman.tile[0] % MAZE_WIDTH, pacman.tile[1]
    for index in range(run.index, run.legs.stop):
        leg = run.course.legs[index]
        is_present = index == run.index
        is_to_make = leg.is_turn and not (is_present and pacman.heading.name[0] == leg.letter)
        first = leg.tiles.index(here) if is_present and here in leg.tiles else 0
        for tile in leg.tiles[first:]:
            yield tile, leg if is_to_make and tile == leg.turn_tile else None


def _draw_route(canvas: Canvas, tiles: list[Tile]) -> None:
    """Far first, so that where the route crosses itself the nearer part is on top."""
    for place, (tile, after) in reversed(list(enumerate(pairwise(tiles[1:])))):
        if abs(tile[0] - after[0]) <= 1:
            (left, top), (right, bottom) = sorted((centre(tile), centre(after)))
            shade = palette.GREEN if place < _TILES_AHEAD // 2 else palette.TEAL
            canvas.rect(left - 1, top - 1, right - left + 2, bottom - top + 2, shade)
