"""The lines of a death's picture, which the cabinet and the HTML page both draw."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from cabinet.render import palette
from cabinet.review.death import Death
from cabinet.review.history import Point

_LONGEST_STEP: Final = 8
"""Pixels. Further than this in one frame is a wrap through the tunnel."""


class Line(NamedTuple):
    name: str
    shade: int
    strokes: list[list[Point]]
    is_dotted: bool = False
    arrowhead: tuple[Point, Point, Point] | None = None


def lines(death: Death) -> list[Line]:
    """The ghost's route, the player's and the way out, in the order to draw them."""
    ghost = death.caught_by
    beside = [(x - 2, y - 2) for x, y in death.ghost_route]  # It often shares a corridor.
    found = [
        Line(ghost.title(), palette.GHOSTS[ghost], _strokes(beside), is_dotted=True),
        Line("You", palette.YELLOW, _strokes(death.route), is_dotted=True),
    ]
    if strokes := _strokes(death.way_out_route):
        found.append(Line("Way out", palette.GREEN, strokes, arrowhead=_arrowhead(strokes[-1])))
    return found


def cross(death: Death) -> list[list[Point]]:
    """Where Pac-Man was caught."""
    x, y = death.route[-1]
    return [[(x - 4, y - 4), (x + 4, y + 4)], [(x - 4, y + 4), (x + 4, y - 4)]]


def _strokes(path: Sequence[Point]) -> list[list[Point]]:
    """A path as lines with a point only at each bend. A tunnel breaks it in two."""
    strokes: list[list[Point]] = []
    for x, y in path:
        line = strokes[-1] if strokes else []
        if not line or abs(x - line[-1][0]) + abs(y - line[-1][1]) > _LONGEST_STEP:
            strokes.append([(x, y)])
        elif len(line) > 1 and _bearing(line[-2], line[-1]) == _bearing(line[-1], (x, y)):
            line[-1] = x, y
        elif (x, y) != line[-1]:
            line.append((x, y))
    return [line for line in strokes if len(line) > 1]


def _bearing(start: Point, end: Point) -> Point:
    (x, y), (to_x, to_y) = start, end
    return (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)


def _arrowhead(line: Sequence[Point], size: int = 4) -> tuple[Point, Point, Point]:
    """A triangle on the end of a line."""
    (x, y), (across, down) = line[-1], _bearing(line[-2], line[-1])
    return (
        (x + across * size, y + down * size),
        (x - across - down * size, y - down + across * size),
        (x - across + down * size, y - down - across * size),
    )
