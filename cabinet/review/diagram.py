"""The marks on a death's picture, which the cabinet and the HTML page both draw."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import Final, Literal, NamedTuple

from cabinet.board import CENTRE, Board, Direction, PacManView, Picture, Tile
from cabinet.render import palette
from cabinet.render.monitor import FPS, WIDTH
from cabinet.review.death import Death
from cabinet.review.mistake import PLOTTED
from cabinet.review.way_out import Point, WayOut

Style = Literal["line", "dotted", "triangle"]

_ARROW_FROM_JUNCTION: Final = 12
_PLOT_STEP: Final = 5
"""Frames between two values of the safety plot."""


class Shape(NamedTuple):
    points: Sequence[Point]
    """A line's pixels, or a triangle's corners."""
    shade: int
    style: Style


def still(board: Board) -> Picture:
    """The board's picture with its energizers, and with an open mouth to show Pac-Man's way."""
    picture, name = board.picture(steady=True), f"pacman-wide-{board.pacman.facing.name.lower()}"
    sprites = [s._replace(name=name) if s.name == "pacman-shut" else s for s in picture.sprites]
    return picture._replace(sprites=tuple(sprites))


def question(tile: Tile, exits: Iterable[Direction], pacman: PacManView) -> list[Shape]:
    """An arrow for each of these ways from a tile. One that would cover Pac-Man goes further."""
    shapes = []
    for way in exits:
        (x, y), (across, down) = _centre(tile), way.delta
        x, y = x + _ARROW_FROM_JUNCTION * across, y + _ARROW_FROM_JUNCTION * down
        if abs(x - pacman.x) + abs(y - pacman.y) < 10:
            x, y = pacman.x + 11 * across, pacman.y + 11 * down
        shapes.append(_arrowhead((x, y), way.delta, palette.WHITE))
    return shapes


def answer(way_out: WayOut) -> list[Shape]:
    """The way out in green, with an arrow near each end, and a box round its `place`."""
    shapes = _lines(way_out.route, palette.GREEN)
    pixels = [point for line in shapes for point in line.points]
    for stretch in (pixels[: _ARROW_FROM_JUNCTION + 4], pixels):
        steps = [(at, to) for at, to in pairwise(stretch) if dist(at, to) == 1]
        shapes += [_arrowhead(to, _bearing(at, to), palette.GREEN) for at, to in steps[-1:]]
    if way_out.place is not None:
        x, y = _centre(way_out.place)
        corners = [(x - 7, y - 7), (x + 7, y - 7), (x + 7, y + 7), (x - 7, y + 7), (x - 7, y - 7)]
        shapes += _lines(corners, palette.GREEN)
    return shapes


def what_happened(death: Death) -> list[Shape]:
    """From the death's `moment` on: the route of each ghost that is named, and the player's."""
    board, shapes = death.board(death.moment), []
    routes: dict[str, list[Point]] = {name: [] for name in (*death.cornered_with, death.caught_by)}
    frames = range(death.moment, death.frame + 1)
    for frame in frames:
        for name, route in routes.items():
            # Ghosts often share a corridor with Pac-Man, so their lines run beside its middle.
            ghost, aside = board.ghost(name), -2 if name == death.caught_by else 2
            route.append((ghost.x + aside, ghost.y + aside))
        board.step(death.history.switches(frame))
    for name, route in routes.items():
        shapes += _lines(route, palette.GHOSTS[name], "dotted")
    route = [(pacman.x, pacman.y) for pacman in map(death.history.pacman, frames)]
    x, y = route[-1]
    cross = [_lines([(x - 4, y - lean), (x + 5, y + lean)], palette.WHITE)[0] for lean in (4, -4)]
    return shapes + _lines(route, palette.YELLOW, "dotted") + cross


def safety_plot(death: Death) -> tuple[tuple[float, ...], int | None, str]:
    """Evenly spaced values up to the catch, the index of the mistake's, and when they begin.

    Each is the safety of the way last taken, but the mistake's is that of the better way.
    """
    first = max(min(death.frame - PLOTTED, death.moment - 6 * _PLOT_STEP), min(death.safety))
    frames = range(death.frame, first - 1, -_PLOT_STEP)[::-1]
    values = [death.safety[max(at for at in death.safety if at <= frame)] for frame in frames]
    marked = None
    if (mistake := death.mistake) is not None:
        marked = sum(frame < mistake.arrival for frame in frames)
        values[marked : marked + 1] = mistake.odds[mistake.way], death.safety[mistake.arrival]
    return tuple(values), marked, f"{(death.frame - first) / FPS:.1f} s before"


def _centre(tile: Tile) -> Point:
    return 8 * tile[0] + CENTRE[0], 8 * tile[1] + CENTRE[1]


def _lines(path: Sequence[Point], shade: int, style: Style = "line") -> list[Shape]:
    """The pixels along a path whose steps are straight or diagonal. A tunnel breaks it in two."""
    lines: list[list[Point]] = [[]]
    for (x, y), end in pairwise(path):
        (across, down), length = _bearing((x, y), end), max(abs(end[0] - x), abs(end[1] - y))
        if length > WIDTH // 2:
            lines.append([])
        else:
            lines[-1] += [(x + across * step, y + down * step) for step in range(length)]
    return [Shape(line, shade, style) for line in lines if len(line) > 1]


def _bearing(start: Point, end: Point) -> Point:
    (x, y), (to_x, to_y) = start, end
    return (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)


def _arrowhead(at: Point, bearing: Point, shade: int, size: int = 4) -> Shape:
    (x, y), (across, down) = at, bearing
    corners = (
        (x + across * size, y + down * size),
        (x - across - down * size, y - down + across * size),
        (x - across + down * size, y - down - across * size),
    )
    return Shape(corners, shade, "triangle")
