"""A log cut into lives, with what each frame shows: who is blue, and which dots are eaten."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, Final, TypeVar

from cabinet.board import ACTORS, GHOST_NAMES, Settings, Tile, level_figures
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.mazes.graph import MazeGraph, graph_of
from cabinet.testing.scorecard.card import Row
from cabinet.testing.scorecard.geometry import (
    STARTS,
    Point,
    gap,
    in_house,
    is_in_maze,
    is_wrap,
    tile_of,
    ways_of,
)

T = TypeVar("T")

_JUMP: Final = 6
"""No actor moves this many pixels in a frame."""
_PAUSE: Final = 8
"""Play has stopped when Pac-Man and a ghost in the maze stand still for this many frames."""
_SHORTEST_LIFE: Final = 30
_LONGEST_FRIGHT: Final = 420
"""With no looks in the log, how long after an energizer the ghosts are assumed to be blue."""
_SLOW: Final = 0.8
"""In pixels a frame. On every level a blue ghost is slower than this, and a normal one faster."""
_SPLIT_SCREEN: Final = 256


def runs(values: Iterable[T]) -> Iterator[tuple[T, int, int]]:
    """Each run of equal values, with the indexes at which it starts and stops."""
    start = 0
    for value, run in groupby(values):
        stop = start + len(list(run))
        yield value, start, stop
        start = stop


class Life:
    """Unbroken play, with its pauses cut out. Every list has one item for each frame."""

    def __init__(
        self, log: ForeignTrace, rows: list[int], paths: dict[str, list[Point]], settings: Settings
    ) -> None:
        self.rows = [Row(log.lines[row], log.frames[row]) for row in rows]
        self.cells = {name: [cells[row] for row in rows] for name, cells in log.columns.items()}
        self.paths = paths
        self.steps = {actor: [None, *map(_step, path, path[1:])] for actor, path in paths.items()}
        """The move into each frame, or None for a jump."""
        self.ghosts: list[str] = [ghost for ghost in GHOST_NAMES if ghost in paths]
        self.tiles = {actor: list(map(tile_of, path)) for actor, path in paths.items()}
        self.reversals = {
            ghost: list(_reversals(paths[ghost], self.steps[ghost])) for ghost in self.ghosts
        }
        self.from_start = all(
            gap(paths[actor][0], STARTS[actor]) <= 3 for actor in STARTS if actor in paths
        ) and all(in_house(paths[ghost][0]) for ghost in self.ghosts if ghost != "blinky")
        self.player: int | None = self.cells.get("player", [None])[0]
        self.level: int | None = self.cells.get("level", [None])[0]
        """None if it is not known."""
        self.figures = level_figures(1, settings)
        """The arcade's for this level, if that is known."""

        self.visited: set[Tile] = set()
        """The dots' tiles that Pac-Man has been on in this level, by the end of this life."""
        self.meals: list[int] = []
        """The frames on which Pac-Man enters a tile that may still hold a dot."""
        self.energizers: list[int] = []
        """Those of the `meals` that are at an energizer."""
        self.eaten: list[int] | None = None
        """How many dots of the level are eaten, if that is known."""
        self.meals_are_sure = False
        """Whether the log covers the whole level so far, so that every meal was a dot."""
        self.after_death = False
        self.cleared = False

        self.has_looks = False
        self.states: dict[str, list[str | None]] = {}
        """By ghost: "normal", "blue", "eyes", "house", or None if it is not known."""
        self.fright: list[bool | None] = []
        """Whether an energizer is in force, or None if that is not known."""

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, name: str) -> list[Any] | None:
        """A column's cells, if none is empty."""
        cells = self.cells.get(name)
        return None if cells is None or None in cells else cells

    def gains(self, name: str) -> dict[int, int]:
        """By frame, each change in a column of numbers."""
        pairs = enumerate(pairwise(self.column(name) or []), 1)
        return {frame: after - before for frame, (before, after) in pairs if after != before}

    def is_before_elroy(self, frame: int) -> bool:
        """Whether it is so early in the level that no clone would have an Elroy yet."""
        return self.eaten is not None and self.eaten[frame] < 0.4 * self.figures.elroy_at[1]

    def elroy_stage(self, frame: int) -> int | None:
        """The arcade's: 0, 1 or 2. None if it is about to change, or the log does not show it."""
        if self.eaten is None or self.level is None or "clyde" not in self.ghosts:
            return None
        eaten, limits = self.eaten[frame], self.figures.elroy_at
        if self.states["clyde"][frame] == "house" or any(abs(eaten - n) <= 1 for n in limits):
            return None
        return sum(eaten > limit for limit in limits)

    def is_always(self, ghost: str, state: str, start: int, stop: int) -> bool:
        """Whether a ghost is in one state for all of these frames, and they are in this life."""
        return start >= 0 and self.states[ghost][start:stop].count(state) == stop - start

    def turns_back(self, ghost: str, start: int, stop: int) -> bool:
        return any(start <= frame < stop for frame in self.reversals[ghost])


def split_into_lives(log: ForeignTrace, settings: Settings) -> list[Life]:
    """The stretches of play in the maze. Scenes, waits and the split screen are left out."""
    graph = graph_of(settings.maze)
    paths = {actor: path for actor in ACTORS if any(path := _path(log, actor))}
    if "pacman" not in paths:
        return []
    lives = []
    for stretch in _stretches(log.frames, paths):
        present = {a: [p for r in stretch if (p := path[r])] for a, path in paths.items()}
        present = {actor: path for actor, path in present.items() if path}
        moving = _moving_frames(present) if "pacman" in present else []
        played = {actor: [path[n] for n in moving] for actor, path in present.items()}
        if len(moving) >= _SHORTEST_LIFE and _keeps_to_the_maze(played, graph):
            life = Life(log, [stretch[n] for n in moving], played, settings)
            if life.level != _SPLIT_SCREEN:
                lives.append(life)
    if lives and settings.staging is not None:
        lives[0].from_start = False
    latest: dict[int | None, Life] = {}
    for life in lives:
        _follow_dots(life, latest.get(life.player), settings)
        latest[life.player] = life
        _follow_fright(life)
    return lives


def _path(log: ForeignTrace, actor: str) -> list[Point | None]:
    return list(map(_point, log.columns.get(f"{actor}_x", ()), log.columns.get(f"{actor}_y", ())))


@lru_cache(maxsize=1 << 14)
def _point(x: float | None, y: float | None) -> Point | None:
    return None if x is None or y is None else (int(x + 0.5), int(y + 0.5))


def _step(before: Point, after: Point) -> Point | None:
    dx, dy = after[0] - before[0], after[1] - before[1]
    return (dx, dy) if -_JUMP < dx < _JUMP and -_JUMP < dy < _JUMP else None


def _reversals(path: list[Point], steps: list[Point | None]) -> Iterator[int]:
    """The frames on which a ghost outside the house starts back the way that it came."""
    moves = [(frame, ways_of(step)) for frame, step in enumerate(steps) if step != (0, 0)]
    for (_, before), (frame, after) in pairwise(moves):
        if before != after and any((-dx, -dy) in before for dx, dy in after):
            if not in_house(path[frame]):
                yield frame


def _stretches(frames: list[int], paths: dict[str, list[Point | None]]) -> list[range]:
    """Rows end a stretch at a gap in the frames, or if actors jump, appear or disappear."""
    cuts = {row for row, (a, b) in enumerate(pairwise(frames), 1) if b != a + 1}
    ghost_jumps: set[int] = set()
    for actor, path in paths.items():
        for row, (a, b) in enumerate(pairwise(path), 1):
            if a is None or b is None:
                if a != b:
                    cuts.add(row)
            elif a != b and _step(a, b) is None and not is_wrap(a, b):
                # One ghost alone may have been eaten, and sent straight home.
                (cuts if actor == "pacman" or row in ghost_jumps else ghost_jumps).add(row)
    return [range(*ends) for ends in pairwise([0, *sorted(cuts), len(frames)])]


def _moving_frames(paths: dict[str, list[Point]]) -> list[int]:
    pacman = paths["pacman"]
    stopped: set[int] = set()
    ghosts = [path for actor, path in paths.items() if actor != "pacman"]
    for ghost in ghosts:
        for (_, point), start, stop in runs(zip(pacman, ghost, strict=True)):
            if stop - start > _PAUSE and not in_house(point):
                # Of the wait before a life, keep the last frame: the first may be the last game's.
                stopped.update(range(start + 1, stop) if start else range(stop - 1))
    return [frame for frame in range(len(pacman)) if frame not in stopped]


def _keeps_to_the_maze(paths: dict[str, list[Point]], graph: MazeGraph) -> bool:
    points = {point for path in paths.values() for point in path}
    return sum(not (in_house(p) or is_in_maze(p, graph)) for p in points) <= len(points) // 100


def _follow_dots(life: Life, last: Life | None, settings: Settings) -> None:
    """Work out which dots are left, from the tiles that Pac-Man has been on in this level."""
    dots, energizers = set(graph_of(settings.maze).dots), settings.maze.tiles("o")
    counts = life.column("dots")
    if counts and (counts[0] == len(dots) or counts[-1] < counts[0]):
        counts = life.cells["dots"] = [len(dots) - left for left in counts]
    visited: set[Tile] = set()
    name = "score" if life.column("score") else "dots"
    if counter := life.column(name):
        before = last and last.column(name)
        same_game = before and 0 < before[-1] <= counter[0] <= before[-1] + 10
        if last and same_game and last.level == life.level and not last.cleared:
            visited, life.meals_are_sure = set(last.visited), last.meals_are_sure
            life.after_death = life.from_start
        else:
            life.meals_are_sure = life.from_start and (counter[0] == 0 or bool(same_game))
    if counts and life.from_start:
        if counts[0] == 0:
            visited, life.meals_are_sure, life.after_death = set(), True, False
        life.meals_are_sure &= abs(counts[0] - len(visited)) <= 2

    eaten, tiles = [], life.tiles["pacman"]
    for frame, tile in enumerate(tiles):
        if tile in dots and tile not in visited:
            visited.add(tile)
            life.meals.append(frame)
        eaten.append(len(visited))
    scored = sum(0 < gain <= 50 for gain in life.gains("score").values())
    if scored > len(life.meals) + 5:
        life.meals_are_sure = False  # The dots came back, so this is not the level that it seemed.
        life.meals = sorted(map(tiles.index, dots.intersection(tiles)))
    life.energizers = [frame for frame in life.meals if tiles[frame] in energizers]
    life.eaten = counts or (eaten if life.meals_are_sure else None)
    life.cleared = (life.eaten or eaten)[-1] >= len(dots)
    life.visited = visited


def _follow_fright(life: Life) -> None:
    looks = {ghost: cells for ghost in life.ghosts if (cells := life.column(f"{ghost}_look"))}
    life.has_looks = bool(looks) and len(looks) == len(life.ghosts)
    if life.has_looks:
        life.fright = _fright_from_looks(life, looks)
    else:
        life.fright = _fright_from_energizers(life)
        looks = {ghost: _looks_from_fright(life, ghost) for ghost in life.ghosts}
    for ghost in life.ghosts:
        life.states[ghost] = [
            "house" if in_house(point) else look if step else None
            for point, step, look in zip(
                life.paths[ghost], life.steps[ghost], looks[ghost], strict=True
            )
        ]


def _fright_from_looks(life: Life, looks: dict[str, list[str]]) -> list[bool | None]:
    """When the last blue ghost is eaten, nothing shows whether the energizer is still in force."""
    fright: list[bool | None] = []
    now: bool | None = False if life.from_start else None
    for frame, seen in enumerate(zip(*looks.values(), strict=True)):
        if "blue" in seen:
            now = True
        elif now:
            recovered = (
                looks[ghost][frame - 1 : frame + 1] == ["blue", "normal"] and steps[frame]
                for ghost, steps in life.steps.items()
                if ghost in looks
            )
            now = False if any(recovered) else None
        elif "eyes" not in seen:
            now = False
        fright.append(now)
    return fright


def _fright_from_energizers(life: Life) -> list[bool | None]:
    """Unknown from each energizer until it must be over, and no ghost moves slowly any more."""

    def is_slow(ghost: str, frame: int) -> bool:
        steps = life.steps[ghost][frame : frame + 32]
        travelled = sum(abs(dx) + abs(dy) for dx, dy in filter(None, steps))
        points = life.paths[ghost][frame : frame + 32]
        in_the_open = all(not in_house(p) and 8 <= p[0] < 216 for p in points)
        return in_the_open and travelled < _SLOW * len(steps)

    fright: list[bool | None] = [False] * len(life)
    for start in life.energizers + [0] * (not life.from_start):
        stop = start + _LONGEST_FRIGHT
        while stop < len(life) and any(is_slow(ghost, stop - 32) for ghost in life.ghosts):
            stop += 32
        for frame in range(max(start - 6, 0), min(stop, len(life))):
            fright[frame] = None
    return fright


def _looks_from_fright(life: Life, ghost: str) -> list[Any]:
    """A ghost that Pac-Man may have eaten is unknown until it has been home."""
    looks = []
    maybe_eaten = False
    for point, pacman, fright in zip(
        life.paths[ghost], life.paths["pacman"], life.fright, strict=True
    ):
        if fright is None and gap(point, pacman) <= 12:
            maybe_eaten = True
        elif in_house(point):
            maybe_eaten = False
        looks.append(None if fright is None or maybe_eaten else "normal")
    return looks
