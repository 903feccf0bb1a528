"""A clone's log cut into lives, with one row for each sixtieth of a second of play."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import Any, Final, TypeVar

from cabinet.board import ACTORS, GHOST_NAMES, MAZE_WIDTH, Settings, level_figures
from cabinet.formats.clone_log import CloneLog
from cabinet.mazes.graph import MazeGraph
from cabinet.testing.scorecard.behaviours import LogRow

T = TypeVar("T")
Point = tuple[int, int]
"""A position in the board's pixels, or a step between two."""

TILE: Final = 8
STARTS: Final = {"pacman": (111, 212), "blinky": (111, 116)}
WAYS: Final[dict[str, Point]] = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
"""The four directions, in the order that wins a tie."""

_JUMP: Final = 9
"""No actor moves this many pixels from one row to the next."""
_GAP: Final = 3
"""Rows that are more than this many frames apart are not one stretch of play."""
_PAUSE: Final = 8
"""Play has stopped when Pac-Man and a ghost in the maze stand still for more frames than this."""
_SHORTEST_LIFE: Final = 30
_LONGEST_FRIGHT: Final = 1800
"""In a log with no looks, the ghosts are not judged for this many frames after an energizer."""


def gap(one: Point, other: Point) -> int:
    """The distance along the axis on which two points are farther apart."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@cache
def ways_of(step: Point | None) -> list[Point]:
    """The direction of a step. A diagonal step has two, and standing still has none."""
    return [way for way in WAYS.values() if step and way[0] * step[0] + way[1] * step[1] > 0]


def is_wrap(before: Point, after: Point) -> bool:
    """Whether a jump is from one end of a tunnel to the other."""
    return abs(after[0] - before[0]) > 196 and abs(after[1] - before[1]) < 6


def in_house(point: Point) -> bool:
    """Whether a point is in the ghosts' house or its doorway."""
    return 84 <= point[0] < 140 and 118 <= point[1] < 156


def is_in_maze(point: Point, graph: MazeGraph) -> bool:
    """Whether a point is in a corridor, or in the part of a tunnel that is off the screen."""
    col, row = point[0] // TILE, point[1] // TILE
    return -4 <= col < MAZE_WIDTH + 4 and (min(max(col, 0), MAZE_WIDTH - 1), row) in graph


def runs(values: Iterable[T]) -> Iterator[tuple[T, int, int]]:
    """Each run of equal values, with the indexes at which it starts and stops."""
    start = 0
    for value, run in groupby(values):
        stop = start + len(list(run))
        yield value, start, stop
        start = stop


def title(actor: str) -> str:
    return "Pac-Man" if actor == "pacman" else actor.title()


class LoggedLife:
    """An unbroken stretch of play, with its pauses cut out. A list has one item for each frame."""

    def __init__(self, log: CloneLog, frames: list[tuple[int, int]], settings: Settings) -> None:
        self.times = [time for time, _ in frames]
        """The time in sixtieths of a second, which runs on through the pauses."""
        self.rows = [LogRow(log.lines[n], log.frames[n]) for _, n in frames]
        self.cells = {name: [cells[n] for _, n in frames] for name, cells in log.columns.items()}
        self.paths: dict[str, list[Point]] = {a: path for a in ACTORS if (path := self.column(a))}
        """By actor, the position to the nearest pixel."""
        self.steps = {a: [None, *map(_step, path, path[1:])] for a, path in self.paths.items()}
        """By actor, the move into the frame, or None for a jump."""
        self.headings = {actor: _headings(steps) for actor, steps in self.steps.items()}
        """By actor, the direction of the latest move. A diagonal move has two."""
        self.tiles = {a: [(x // TILE, y // TILE) for x, y in p] for a, p in self.paths.items()}
        self.ghosts: list[str] = [ghost for ghost in GHOST_NAMES if ghost in self.paths]
        self.reversals = {ghost: list(self._find_reversals(ghost)) for ghost in self.ghosts}
        """By ghost, the frames on which it starts back the way that it came."""
        firsts = [self.paths[ghost][0] for ghost in self.ghosts]
        self.from_start = gap(self.paths["pacman"][0], STARTS["pacman"]) <= 12 and all(
            in_house(point) or gap(point, STARTS["blinky"]) <= 6 for point in firsts
        )
        """Whether the stretch begins as a life does, and not at a gap in the log."""
        self.level: int | None = self.cells.get("level", [None])[0]
        self.figures = level_figures(1, settings)
        """The arcade's figures for this level, if the level is known."""
        self.eaten: list[int] | None = self.column("eaten")
        """The number of the level's dots that are eaten, by the logged dots or score."""
        self.energizer_tiles = set(settings.maze.tiles("o"))
        looks = {g: cells for g in self.ghosts if (cells := self.column(f"{g}_look"))}
        self.fright = self._find_fright(looks)
        """Whether an energizer is in force, or None if the log does not show it."""
        unseen = ["normal" if fright is False else None for fright in self.fright]
        self.states = {g: self._states(g, looks.get(g, unseen)) for g in self.ghosts}
        """By ghost: "normal", "blue", "eyes", "house", or None if the log does not show it."""

    def __len__(self) -> int:
        return len(self.times)

    def exact(self, actor: str, frame: int) -> tuple[float, float]:
        """An actor's position with its fractions."""
        return self.cells[f"{actor}_x"][frame], self.cells[f"{actor}_y"][frame]

    def column(self, name: str) -> list[Any] | None:
        """A column's cells, if none is empty."""
        cells = self.cells.get(name)
        return None if cells is None or None in cells else cells

    def changes(self, name: str) -> dict[int, int]:
        """By frame, each change in a column of numbers."""
        pairs = enumerate(pairwise(self.column(name) or []), 1)
        return {frame: after - before for frame, (before, after) in pairs if after != before}

    def elroy_stage(self, frame: int) -> int | None:
        """The arcade's stage, 1 or 2, or 0 so early that no clone has an Elroy. Otherwise None."""
        if self.eaten is None:
            return None
        eaten, limits = self.eaten[frame], self.figures.elroy_at
        if eaten < 0.4 * limits[1]:
            return 0
        is_held = "clyde" not in self.ghosts or self.states["clyde"][frame] == "house"
        if is_held or self.level is None or any(abs(eaten - n) <= 1 for n in limits):
            return None
        return sum(eaten > limit for limit in limits) or None

    def is_always(self, ghost: str, state: str, start: int, stop: int) -> bool:
        """Whether a ghost is in one state for all of these frames, and they are in this life."""
        return start >= 0 and self.states[ghost][start:stop].count(state) == stop - start

    def turns_back(self, ghost: str, start: int, stop: int) -> bool:
        return any(start <= frame < stop for frame in self.reversals[ghost])

    def _find_reversals(self, ghost: str) -> Iterator[int]:
        """A single pixel back is no reversal: many clones overshoot a centre, and snap to it."""
        path = self.paths[ghost]
        moves = [(n, ways_of(step)) for n, step in enumerate(self.steps[ghost]) if step != (0, 0)]
        legs = [
            (moves[start][0], ways[0] if ways else (0, 0))
            for ways, start, stop in runs(ways for _, ways in moves)
            if len(ways) < 2 and gap(path[moves[start][0] - 1], path[moves[stop - 1][0]]) > 1
        ]
        for (_, (dx, dy)), (frame, way) in pairwise(legs):
            if way == (-dx, -dy) != (0, 0) and not in_house(path[frame]):
                yield frame

    def _states(self, ghost: str, looks: list[Any]) -> list[str | None]:
        frames = zip(self.paths[ghost], self.steps[ghost], looks, strict=True)
        return ["house" if in_house(at) else look if step else None for at, step, look in frames]

    def _find_fright(self, looks: dict[str, list[str]]) -> list[bool | None]:
        if looks and len(looks) == len(self.ghosts):
            seen = zip(*looks.values(), strict=True)
            return [True if "blue" in now else None if "eyes" in now else False for now in seen]
        # A fright is possible after Pac-Man's first visit to each energizer's tile.
        tiles = self.tiles["pacman"]
        starts = [tiles.index(tile) for tile in self.energizer_tiles.intersection(tiles)]
        if not self.from_start:
            starts.append(0)
        return [
            None if any(-8 <= frame - start < _LONGEST_FRIGHT for start in starts) else False
            for frame in range(len(self))
        ]


def split_into_lives(
    log: CloneLog, times: list[int], graph: MazeGraph, settings: Settings
) -> tuple[list[LoggedLife], list[LoggedLife]]:
    """The stretches of play in this maze, and those that leave its corridors."""
    paths = {actor: path for actor in ACTORS if any(path := _path(log, actor))}
    log = log._replace(columns=log.columns | paths | {"eaten": _dots_eaten(log, len(graph.dots))})
    lives = []
    for rows in _stretches(times, paths) if "pacman" in paths else ():
        # At another rate than 60, a frame shows the latest row, so every value is a logged one.
        latest = {times[row]: row for row in rows}
        frames = [(t, latest[a]) for a, b in pairwise(latest) for t in range(a, b)]
        frames.append((times[rows[-1]], rows[-1]))
        present = {a: [path[n] for _, n in frames] for a, path in paths.items() if path[rows[0]]}
        moving = [frames[n] for n in _moving_frames(present)] if "pacman" in present else []
        if len(moving) >= _SHORTEST_LIFE:
            lives.append(LoggedLife(log, moving, settings))
    if lives and settings.staging is not None:
        lives[0].from_start = False
    # A short life in another maze may use only corridors that the two mazes share.
    strays = [life for life in lives if life.level == 256 or _leaves_the_maze(life, graph)]
    for level in {life.level for life in strays} - {None}:
        played = [life for life in lives if life.level == level]
        if 2 * sum(len(life) for life in played if life in strays) > sum(map(len, played)):
            strays += [life for life in played if life not in strays]
    return [life for life in lives if life not in strays], strays


def _path(log: CloneLog, actor: str) -> list[Point | None]:
    places = zip(*(log.columns.get(f"{actor}_{axis}", ()) for axis in "xy"), strict=False)
    return [None if x is None or y is None else (int(x + 0.5), int(y + 0.5)) for x, y in places]


def _step(before: Point, after: Point) -> Point | None:
    dx, dy = after[0] - before[0], after[1] - before[1]
    return (dx, dy) if -_JUMP < dx < _JUMP and -_JUMP < dy < _JUMP else None


def _headings(steps: list[Point | None]) -> list[list[Point]]:
    headings: list[list[Point]] = [[]]
    for step in steps[1:]:
        headings.append(ways_of(step) or headings[-1])
    return headings


def _stretches(times: list[int], paths: dict[str, list[Point | None]]) -> list[range]:
    """A stretch of rows ends at a gap in time, or where actors jump, appear or disappear."""
    cuts = {row for row, (a, b) in enumerate(pairwise(times), 1) if not 0 <= b - a <= _GAP}
    ghost_jumps: set[int] = set()
    for actor, path in paths.items():
        for row, (a, b) in enumerate(pairwise(path), 1):
            if a is None or b is None:
                if a != b:
                    cuts.add(row)
            elif a != b and _step(a, b) is None and not is_wrap(a, b):
                # One ghost alone may have been eaten, and sent straight home.
                (cuts if actor == "pacman" or row in ghost_jumps else ghost_jumps).add(row)
    return [range(*ends) for ends in pairwise([0, *sorted(cuts), len(times)])]


def _moving_frames(paths: dict[str, list[Any]]) -> list[int]:
    pacman = paths.pop("pacman")
    stopped: set[int] = set()
    for ghost in paths.values():
        for (_, point), start, stop in runs(zip(pacman, ghost, strict=True)):
            if stop - start > _PAUSE and not in_house(point):
                # Of the wait before a life, keep the last frame: the first may be the last game's.
                stopped.update(range(start + 1, stop) if start else range(stop - 1))
    return [frame for frame in range(len(pacman)) if frame not in stopped]


def _leaves_the_maze(life: LoggedLife, graph: MazeGraph) -> bool:
    """Eyes do not count, since some clones send them home through the walls."""
    points = set(life.paths["pacman"])
    for ghost, states in life.states.items():
        points.update(p for p, s in zip(life.paths[ghost], states, strict=True) if s == "normal")
    return sum(not is_in_maze(point, graph) for point in points) > len(points) // 100


def _dots_eaten(log: CloneLog, total: int) -> list[int | None]:
    """By row, the level's dots that are eaten: as logged, or as counted from the logged score."""
    counts = log.columns.get("dots", [])
    if changes := Counter(b - a for a, b in pairwise(counts) if None not in (a, b)):
        are_left = changes[-1] > changes[1]
        return [total - n if are_left and n is not None else n for n in counts]
    blank = [None] * len(log.lines)
    scores, levels, players = (log.columns.get(n, blank) for n in ("score", "level", "player"))
    gains = Counter(b - a for a, b in pairwise(scores) if None not in (a, b) and a != b)
    if gains[10] <= gains.total() / 2:
        return list(blank)
    eaten: list[int | None] = []
    latest: dict[int | None, tuple[Any, ...]] = {}
    for score, level, player in zip(scores, levels, players, strict=True):
        count, last_score, last_level = latest.get(player, (None, None, None))
        if score is not None:
            gain = None if last_score is None else score - last_score
            if score == 0 or (level != last_level and gain == 0):
                count = 0
            elif count is None or gain is None or gain < 0 or level != last_level:
                count = None
            elif gain:
                # Ghosts and fruit score whole hundreds. Past the last dot, a new maze has begun.
                is_dot = gain % 100 in (10, 50) and count < total
                count = count + 1 if is_dot else None if gain % 100 else count
            latest[player] = count, score, level
        eaten.append(count)
    return eaten
