"""A maze under construction: a wall of bricks, with a corridor in every joint.

Bricks are at least two tiles each way and joints are one tile wide. Bricks are fused into pieces,
and a joint stays open as long as it parts two different pieces. So whatever is fused, no corridor
is ever wider than a tile or comes to a dead end.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cabinet.board import MAZE_WIDTH, Tile
from cabinet.formats.maze.grid import HOUSE, ROWS, STARTS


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


class Course(NamedTuple):
    """A row of bricks between two screen rows, with the columns of its left half's joints."""

    top: int
    bottom: int
    columns: tuple[int, ...]


class Brickwork:
    """The outer wall is bricks too, beyond the screen's edge, in one piece between two tunnels."""

    def __init__(self, courses: Sequence[Course], tunnels: Sequence[int]) -> None:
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
