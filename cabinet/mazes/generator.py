"""Mazes from a seed: lay bricks, fuse them into shapes, judge the result, and put in the dots.

A draft is a wall of bricks with a corridor in every joint. Bricks are at least two tiles each way
and joints are one tile wide. A joint stays open as long as it parts two different pieces. So
whatever is fused, no corridor is ever wider than a tile or comes to a dead end.
"""

import operator
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random
from typing import Final, NamedTuple, TypeVar

from cabinet.board import MAZE_WIDTH, Maze, Tile
from cabinet.formats.maze.grid import HOUSE, RING, ROWS, STARTS, as_rows
from cabinet.mazes.dots import with_dots
from cabinet.mazes.graph import MazeGraph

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

# The rows that corridors may run along. The house and Pac-Man's start fix those from 14 down.
_UPPER_ROWS: Final = ((4, 8, 11), (4, 7, 11), (4, 7, 10))
_LOWER_ROWS: Final = (14, 17, 20, 23, 26, 29, 32)
# The columns that corridors may run down, in the left half: beside the house, and anywhere else.
_BY_HOUSE: Final = ((1, 4, 9, 12), (1, 6, 9, 12), (1, 6, 9, 12), (3, 6, 9, 12), (1, 5, 9, 12))
_ELSEWHERE: Final = (*_BY_HOUSE, (1, 4, 7, 12), (1, 4, 7, 11), (1, 4, 8, 12), (1, 6, 11))


class Brick(NamedTuple):
    """The rectangle inside four joints, given by their columns and rows."""

    left: int
    top: int
    right: int
    bottom: int

    def mirrored(self) -> "Brick":
        return Brick(MAZE_WIDTH - 1 - self.right, self.top, MAZE_WIDTH - 1 - self.left, self.bottom)

    def joint(self) -> list[Tile]:
        """The tiles all round it."""
        cols, rows = range(self.left, self.right + 1), range(self.top + 1, self.bottom)
        return [(col, row) for col in cols for row in (self.top, self.bottom)] + [
            (col, row) for col in (self.left, self.right) for row in rows
        ]


Piece = frozenset[Brick]


class BrickRow(NamedTuple):
    """A row of bricks between two screen rows, with the columns of its left half's joints."""

    top: int
    bottom: int
    columns: tuple[int, ...]


class Brickwork:
    """The outer wall is bricks too, beyond the screen's edge, in one piece between two tunnels."""

    def __init__(self, courses: Sequence[BrickRow], tunnels: Sequence[int]) -> None:
        self.inner: list[Brick] = []
        frames: list[list[Brick]] = [[] for _ in range(len(tunnels) + 1)]
        frames[0].append(Brick(-1, ROWS[0] - 1, MAZE_WIDTH, courses[0].top))
        frames[-1].append(Brick(-1, courses[-1].bottom, MAZE_WIDTH, ROWS[-1] + 1))
        for top, bottom, half in courses:
            joints = [-1, *half, *(MAZE_WIDTH - 1 - col for col in reversed(half)), MAZE_WIDTH]
            first, *rest, last = (Brick(a, top, b, bottom) for a, b in pairwise(joints))
            frames[sum(row <= top for row in tunnels)] += [first, last]
            self.inner += rest

        self.piece: dict[Brick, Piece] = {brick: frozenset([brick]) for brick in self.inner}
        for frame in frames:
            self.piece.update(dict.fromkeys(frame, frozenset(frame)))
        self._beside: dict[Tile, list[Brick]] = defaultdict(list)
        for brick in self.piece:
            for col, row in brick.joint():
                if 0 <= col < MAZE_WIDTH:
                    self._beside[col, row].append(brick)
        self._kept = {*STARTS, *((0, row) for row in tunnels)}
        house = frozenset(brick for brick in self.inner if (brick.left + 1, brick.top + 1) in HOUSE)
        self.piece.update(dict.fromkeys(house, house))

    def pairs(self) -> list[tuple[Brick, Brick]]:
        """Bricks of the left half that face each other along two tiles or more, outer last."""
        shared: dict[tuple[Brick, Brick], int] = defaultdict(int)
        for (col, _), bricks in self._beside.items():
            if len(bricks) == 2 and col <= MAZE_WIDTH // 2:
                shared[bricks[0], bricks[1]] += 1
        return [pair for pair, tiles in shared.items() if tiles >= 2]

    def fused(self, one: Brick, other: Brick) -> Piece:
        """The piece that fusing these, and their mirror images, would put them in."""
        piece = self.piece[one] | self.piece[other]
        twin = frozenset(brick.mirrored() for brick in piece)
        return piece | twin if piece & twin else piece

    def fuse(self, piece: Piece) -> bool:
        """Make a piece and its mirror image, unless that closes a corridor that has to stay."""
        for brick in piece:
            for tile in self._kept.intersection(brick.joint()):
                if piece.issuperset(self._beside[tile]):
                    return False
        twin = frozenset(brick.mirrored() for brick in piece)
        for each in (piece, twin):
            self.piece.update(dict.fromkeys(each, each))
        return True

    def small_blocks(self) -> int:
        """How many of the smallest bricks are still pieces of their own."""
        small = [b for b in self.inner if b.right - b.left == b.bottom - b.top == 3]
        return sum(len(self.piece[brick]) == 1 for brick in small)

    def corridors(self) -> set[Tile]:
        return {
            tile
            for tile, bricks in self._beside.items()
            if not self.piece[bricks[0]].issuperset(bricks)
        }


class _Rng:
    """This uses `random()` alone, the one method whose sequence every Python keeps."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())


def generate(seed: int, style: str = STYLES[0]) -> Maze:
    """A mirrored maze with no dead ends or choke points. A seed and a style name one maze."""
    if style not in _STYLES:
        raise ValueError(f"a style is one of {', '.join(STYLES)}, not {style!r}")
    rng = _Rng(f"{style} {operator.index(seed)}")
    while True:
        work = _draft(rng, _STYLES[style])
        if work.small_blocks() <= _STYLES[style].small_blocks:
            tiles = work.corridors()
            if _walls_are_thick(tiles):
                maze = Maze(as_rows(dict.fromkeys(tiles, "_") | HOUSE))
                if _is_acceptable(MazeGraph(maze), _STYLES[style]):
                    return with_dots(maze)


def _courses(rng: _Rng) -> list[BrickRow]:
    """Above, beside and below the house the joints may differ, by two columns or more."""
    while True:
        bands = rng.pick(_ELSEWHERE), rng.pick(_BY_HOUSE), rng.pick(_ELSEWHERE)
        in_line = all(abs(a - b) != 1 for band in bands for a in band for b in bands[1])
        if in_line and bands[0][0] == bands[2][0] == 1:
            break
    rows = (*rng.pick(_UPPER_ROWS), *_LOWER_ROWS)
    upper, lower = rng.pick(rows[2:4]), rng.pick((20, 23, 26))
    return [
        BrickRow(top, bottom, bands[(top >= upper) + (top >= lower)])
        for top, bottom in pairwise(rows)
    ]


def _tunnel_rows(rng: _Rng, style: _Style, courses: Sequence[BrickRow]) -> list[int]:
    """Tunnels are three rows of bricks apart or more, and never on the top or bottom corridor."""
    count = rng.pick(style.tunnels)
    while True:
        places = sorted(rng.shuffled(range(2, len(courses)))[:count])
        if count > 1 or 2 < places[0] < len(courses) - 2:
            if all(below - above >= 3 for above, below in pairwise(places)):
                return [courses[place].top for place in places]


def _draft(rng: _Rng, style: _Style) -> Brickwork:
    courses = _courses(rng)
    tunnels = _tunnel_rows(rng, style, courses)
    work = Brickwork(courses, tunnels)
    pairs = rng.shuffled(work.pairs())

    # Most tunnels run between two spurs of the outer wall. The rest open on to the side corridor.
    for row in tunnels:
        if len(tunnels) == 1 or rng.random() < 0.6:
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
            if _is_outer(pieces[0]) or rng.random() >= style.fuse_chance:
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
    in_corner = brick.left == 1 and (brick.top == ROWS[1] or brick.bottom == ROWS[-2])
    return len(piece) == 1 and wall.left < 0 and wall.bottom in ROWS and not in_corner


def _has_allowed_shape(piece: Piece, style: _Style) -> bool:
    """A piece is a bar, an L, a T or the like: not too large or long, with no four in a slab."""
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


def _is_acceptable(graph: MazeGraph, style: _Style) -> bool:
    return (
        len(graph.junctions) in style.junctions
        and len(RING.intersection(graph.junctions)) >= 4
        and is_biconnected(graph)
    )


def is_biconnected(graph: MazeGraph) -> bool:
    """Whether the tiles are connected, and stay so whichever one is blocked (Tarjan's test)."""
    root = graph.tiles[0]
    order = {root: 0}
    lowest = {root: 0}
    path = [(root, list(graph.neighbours(root)))]
    while True:
        tile, untried = path[-1]
        if untried:
            other = untried.pop()
            if other in order:
                lowest[tile] = min(lowest[tile], order[other])
            else:
                order[other] = lowest[other] = len(order)
                path.append((other, list(graph.neighbours(other))))
        elif len(path) <= 2:
            # The root's first branch has to reach everything.
            return len(order) == len(graph.tiles)
        else:
            path.pop()
            parent = path[-1][0]
            if lowest[tile] >= order[parent]:
                return False
            lowest[parent] = min(lowest[parent], lowest[tile])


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
    """Whether a path without a detour leads `across` columns and `down` rows on."""
    if not across and not down:
        return True
    step = (across > 0) - (across < 0)
    if step and (col + step, row) in tiles and _joined(col + step, row, across - step, down, tiles):
        return True
    return bool(down) and (col, row + 1) in tiles and _joined(col, row + 1, across, down - 1, tiles)
