"""Mazes from a seed: lay bricks, fuse them into shapes, judge the result, and put in the dots."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Final, NamedTuple, TypeVar

from cabinet.board import MAZE_HEIGHT, MAZE_WIDTH, Maze
from cabinet.board.config.tiles import HOUSE, RING, START, Tile, is_biconnected, mirror, neighbours
from cabinet.mazes.bricks import Brick, Brickwork, Course, Piece

T = TypeVar("T")


class _Style(NamedTuple):
    bricks: int
    """The most bricks in a piece of wall."""
    fuse_chance: float
    """The chance of fusing two pieces that may be fused."""
    spurs: int
    """How many times a piece may be fused to the outer wall, on each side."""
    tunnels: tuple[int, ...]
    """The number of tunnels is one of these."""
    small_blocks: int
    """The most pieces of two tiles by two."""
    junctions: range


_STYLES: Final = {
    "classic": _Style(4, 0.7, 2, (1, 1, 2), 0, range(30, 39)),
    "corridors": _Style(6, 1.0, 2, (1,), 0, range(18, 25)),
    "junctions": _Style(3, 0.5, 1, (1, 2), 4, range(46, 61)),
    "tunnels": _Style(4, 0.7, 1, (3,), 0, range(30, 41)),
}
STYLES: Final = tuple(_STYLES)
"""The names that `generate` takes. The first is the default."""

# The rows that corridors may run along. The house and Pac-Man's start fix those from 11 down.
_UPPER_ROWS: Final = ((1, 5, 8), (1, 4, 8), (1, 4, 7))
_LOWER_ROWS: Final = (11, 14, 17, 20, 23, 26, 29)
# The columns that corridors may run down, in the left half: beside the house, and anywhere else.
_BY_HOUSE: Final = ((1, 4, 9, 12), (1, 6, 9, 12), (1, 6, 9, 12), (3, 6, 9, 12), (1, 5, 9, 12))
_ELSEWHERE: Final = (*_BY_HOUSE, (1, 4, 7, 12), (1, 4, 7, 11), (1, 4, 8, 12), (1, 6, 11))


class _Dice:
    """Built on `random()` alone, the one method whose sequence every Python keeps."""

    def __init__(self, seed: str) -> None:
        self.roll = Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.roll() * len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())


def generate(seed: int, style: str = STYLES[0]) -> Maze:
    """A mirrored maze with no dead ends or choke points. A seed and a style name one maze."""
    if style not in _STYLES:
        raise ValueError(f"a style is one of {', '.join(STYLES)}, not {style!r}")
    dice = _Dice(f"{style} {operator.index(seed)}")
    while True:
        work = _draft(dice, _STYLES[style])
        if work.small_blocks() <= _STYLES[style].small_blocks:
            tiles = work.corridors()
            if _is_acceptable(tiles, _STYLES[style]):
                return _with_dots(tiles)


def _courses(dice: _Dice) -> list[Course]:
    """Above, beside and below the house the joints may differ, by two columns or more."""
    while True:
        zones = dice.pick(_ELSEWHERE), dice.pick(_BY_HOUSE), dice.pick(_ELSEWHERE)
        in_line = all(abs(a - b) != 1 for zone in zones for a in zone for b in zones[1])
        if in_line and zones[0][0] == zones[2][0] == 1:
            break
    rows = (*dice.pick(_UPPER_ROWS), *_LOWER_ROWS)
    upper, lower = dice.pick(rows[2:4]), dice.pick((17, 20, 23))
    return [
        Course(top, bottom, zones[(top >= upper) + (top >= lower)])
        for top, bottom in pairwise(rows)
    ]


def _tunnel_rows(dice: _Dice, style: _Style, courses: Sequence[Course]) -> list[int]:
    """At least three courses apart, and never along the top or the bottom corridor."""
    count = dice.pick(style.tunnels)
    while True:
        places = sorted(dice.shuffled(range(2, len(courses)))[:count])
        if count > 1 or 2 < places[0] < len(courses) - 2:
            if all(below - above >= 3 for above, below in pairwise(places)):
                return [courses[place].top for place in places]


def _draft(dice: _Dice, style: _Style) -> Brickwork:
    courses = _courses(dice)
    tunnels = _tunnel_rows(dice, style, courses)
    work = Brickwork(courses, tunnels)
    pairs = dice.shuffled(work.pairs())

    # Most tunnels run between two spurs of the outer wall. The rest open on to the side corridor.
    for row in tunnels:
        if len(tunnels) == 1 or dice.roll() < 0.6:
            for brick, wall in pairs:
                if row in (wall.top, wall.bottom) and _makes_spur(work.piece[brick], wall):
                    work.fuse(work.fused(brick, wall))

    spurs = style.spurs
    # Lone bricks go first, so that few are left over as blocks of two by two.
    for lone in (True, False):
        for one, other in pairs:
            pieces = work.piece[one], work.piece[other]
            if pieces[0] == pieces[1] or lone != (min(map(len, pieces)) == 1):
                continue
            if _is_outer(pieces[0]) or dice.roll() >= style.fuse_chance:
                continue
            piece = work.fused(one, other)
            if not _is_outer(piece):
                if _has_allowed_shape(piece, style):
                    work.fuse(piece)
            elif spurs and _makes_spur(pieces[0], other):
                spurs -= work.fuse(piece)
    return work


def _is_outer(piece: Piece) -> bool:
    return any(brick.left < 0 for brick in piece)


def _makes_spur(piece: Piece, wall: Brick) -> bool:
    """A spur is one brick, straight off the top or a side, and away from the maze's corners."""
    brick = min(piece)
    in_corner = brick.left == 1 and (brick.top == 1 or brick.bottom == MAZE_HEIGHT - 2)
    return len(piece) == 1 and wall.left < 0 and wall.bottom < MAZE_HEIGHT and not in_corner


def _has_allowed_shape(piece: Piece, style: _Style) -> bool:
    """Bars, Ls, Ts and the like: not too many bricks, not too long, and no four in a slab."""
    width = max(brick.right for brick in piece) - min(brick.left for brick in piece)
    height = max(brick.bottom for brick in piece) - min(brick.top for brick in piece)
    if len(piece) > style.bricks or width > 4 * style.bricks or height > 2 * style.bricks + 2:
        return False
    shared = 0
    for brick in piece:
        for other in piece:
            if brick.right == other.left and brick.top == other.top:
                shared += 1
            elif brick.bottom == other.top:
                overlap = min(brick.right, other.right) - max(brick.left, other.left)
                if 0 < overlap < 3:
                    return False
                shared += overlap > 0
    return shared == len(piece) - 1


def _is_acceptable(tiles: set[Tile], style: _Style) -> bool:
    junctions = {tile for tile in tiles if len(neighbours(tile, tiles)) > 2}
    return (
        len(junctions) in style.junctions
        and len(junctions & RING) >= 4
        and _walls_are_thick(tiles)
        and is_biconnected(tiles)
    )


def _walls_are_thick(tiles: set[Tile]) -> bool:
    """No wall is one tile thick between two corridors: across, down or cornerwise."""
    for col, row in tiles:
        for across in (-2, -1, 0, 1, 2):
            for down in (0, 1, 2):
                if (col + across, row + down) in tiles:
                    if not _joined(col, row, across, down, tiles):
                        return False
    return True


def _joined(col: int, row: int, across: int, down: int, tiles: set[Tile]) -> bool:
    """Whether a path without a detour leads so far across and down."""
    if not across and not down:
        return True
    step = (across > 0) - (across < 0)
    if step and (col + step, row) in tiles and _joined(col + step, row, across - step, down, tiles):
        return True
    return bool(down) and (col, row + 1) in tiles and _joined(col, row + 1, across, down - 1, tiles)


def _straight(tile: Tile, across: int, down: int, tiles: set[Tile]) -> Iterator[Tile]:
    """The tiles that lie on from one, up to the first turning."""
    col, row = tile[0] + across, tile[1] + down
    while (col, row) in tiles:
        if (col + down, row + across) in tiles or (col - down, row - across) in tiles:
            return
        yield col, row
        col, row = col + across, row + down


def _with_dots(tiles: set[Tile]) -> Maze:
    """Dots go everywhere but the start, the tunnels and the straight ways out of the ring."""
    bare = {*RING, *START}
    for row in range(MAZE_HEIGHT):
        bare.update(_straight((-1, row), 1, 0, tiles))
    for tile in RING:
        for across, down in ((-1, 0), (0, -1), (0, 1)):
            bare.update(_straight(tile, across, down, tiles))
    bare |= {mirror(tile) for tile in bare}

    cells = dict.fromkeys(tiles, ".") | dict.fromkeys(bare, "_") | HOUSE
    upright = [
        (col, row)
        for col, row in tiles - bare
        if tiles.isdisjoint([(col - 1, row), (col + 1, row)])
    ]
    for goal in (3, MAZE_HEIGHT - 4):
        _, tile = min((col + abs(row - goal), (col, row)) for col, row in upright)
        cells[tile] = cells[mirror(tile)] = "o"
    return Maze(
        tuple(
            "".join(cells.get((col, row), "#") for col in range(MAZE_WIDTH))
            for row in range(MAZE_HEIGHT)
        )
    )
