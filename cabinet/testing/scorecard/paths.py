"""One actor's path in both games, around the frame on which they differ."""

from itertools import pairwise
from typing import Final, NamedTuple

from cabinet.board import Board, Direction, GhostView, PacManView, Tile
from cabinet.testing.scorecard.comparison import AFTERMATH, Comparison

BEFORE: Final = 120
AFTER: Final = AFTERMATH + 60
STEPS: Final = {
    Direction.UP: (0, -1),
    Direction.LEFT: (-1, 0),
    Direction.DOWN: (0, 1),
    Direction.RIGHT: (1, 0),
}
_WAYS: Final[dict[tuple[float, float], Direction]] = {step: way for way, step in STEPS.items()}
_FORK_WITHIN: Final = 24
"""How many frames before a difference, beyond the tolerance, a fork is looked for."""
_MOST_JITTER: Final = 2
"""Any more would hide a reversal, which comes at a tile's centre."""

Point = tuple[float, float]
Path = dict[int, Point]
"""By frame, in rising order."""


class Fork(NamedTuple):
    """The last tile that two paths share."""

    tile: Tile
    came: Direction | None
    ours: Direction
    theirs: Direction


class Paths:
    """`boards` holds the board as each frame ends, from `BEFORE` the difference to `AFTER` it."""

    def __init__(
        self, comparison: Comparison, boards: dict[int, Board], actor: str, frame: int
    ) -> None:
        self.comparison = comparison
        self.actor = actor
        self.frame = frame
        self.boards = {n: boards[n] for n in range(frame - BEFORE, frame + AFTER) if n in boards}
        self.ours: Path = {n: (view.x, view.y) for n in self.boards if (view := self.view(n))}
        self.theirs: Path = {
            n: (cells.get("x", self.ours[n][0]), cells.get("y", self.ours[n][1]))
            for n, cells in comparison.places(actor, frame - BEFORE, frame + AFTER)
            if n in self.ours
        }
        self.onset = self._onset()
        """The frame on which the gap began to grow, which a tolerance hides for a while."""

    def view(self, frame: int) -> PacManView | GhostView:
        board = self.boards[frame]
        return board.pacman if self.actor == "pacman" else board.ghost(self.actor)

    def between(self, start: int, stop: int) -> list[Board]:
        return [self.boards[n] for n in range(start, stop) if n in self.boards]

    def gap(self, frame: int) -> float:
        (x, y), (their_x, their_y) = self.ours[frame], self.theirs[frame]
        return max(abs(x - their_x), abs(y - their_y))

    def _onset(self) -> int:
        began = self.boards[self.frame].life_began
        gaps = {n: int(self.gap(n)) for n in self.theirs if began <= n < self.frame}
        least = min(gaps.values(), default=0)
        last_good = max((n for n, gap in gaps.items() if gap == least), default=self.frame - 1)
        return min(n for n in self.theirs if n > last_good)

    def fork(self) -> Fork | None:
        """Where the two went different ways. None if they differ only in their timing."""
        return self._fork_of_tiles() or self._fork_of_pixels()

    def _fork_of_pixels(self) -> Fork | None:
        """One game may stop before it reaches the next tile."""
        if self.comparison.pixels:  # A step of one pixel is within the tolerance.
            return None
        last = self.onset - 1
        if last not in self.theirs or self.gap(last) or self.actor == "pacman":
            return None
        x, y = point = self.ours[last]
        way, their_way = _way(point, self.ours[self.onset]), _way(point, self.theirs[self.onset])
        if way is None or their_way is None or way is their_way:
            return None
        return Fork((int(x // 8), int(y // 8)), self.view(last).heading, way, their_way)

    def _fork_of_tiles(self) -> Fork | None:
        start = self.frame - _FORK_WITHIN - 2 * self.comparison.reach
        start = max(start, self.boards[self.frame].life_began)
        jitter = min(self.comparison.pixels, _MOST_JITTER)
        ours, theirs = tiles(self.ours, start, jitter), tiles(self.theirs, start, jitter)
        shared = [
            (i + j, i, j)
            for i, (_, tile) in enumerate(ours[:4])
            for j, (_, their_tile) in enumerate(theirs[:4])
            if tile == their_tile
        ]
        if not shared:
            return None
        _, i, j = min(shared)
        came = None
        for ((entered, tile), (_, following)), ((they_entered, _), (_, their_following)) in zip(
            pairwise(ours[i:]), pairwise(theirs[j:]), strict=False
        ):
            way, their_way = _way(tile, following), _way(tile, their_following)
            if max(entered, they_entered) > self.frame or way is None or their_way is None:
                return None
            if way != their_way:
                return Fork(tile, came, way, their_way)
            came = way
        return None


def tiles(path: Path, start: int, jitter: int = 0) -> list[tuple[int, Tile]]:
    """Each tile that a path enters from a frame on, with the frame on which it does.

    A step back into the tile before counts only once it is more than `jitter` pixels deep.
    """
    entered: list[tuple[int, Tile]] = []
    for frame, (x, y) in path.items():
        tile = (int(x // 8), int(y // 8))
        if frame < start or (entered and entered[-1][1] == tile):
            continue
        if len(entered) > 1 and entered[-2][1] == tile:
            col, row = entered[-1][1]
            if -jitter <= x - 8 * col < 8 + jitter and -jitter <= y - 8 * row < 8 + jitter:
                continue
        entered.append((frame, tile))
    return entered


def stands(path: Path, start: int, frames: int) -> bool:
    """Whether a path is seen to stay in one place for so many frames."""
    points = [path[n] for n in range(start, start + frames + 1) if n in path]
    return len(points) > 1 and len(set(points)) == 1


def opposite(way: Direction | None) -> Direction | None:
    return None if way is None else _WAYS[-STEPS[way][0], -STEPS[way][1]]


def _way(point: Point, following: Point) -> Direction | None:
    """The direction of a step of one, be it a tile or a pixel."""
    return _WAYS.get((following[0] - point[0], following[1] - point[1]))
