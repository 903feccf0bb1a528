"""The choices that the clone's ghosts made at junctions, with what each ghost could have seen."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from cabinet.board import CENTRE, MAZE_WIDTH, Tile
from cabinet.mazes.graph import MazeGraph
from cabinet.testing.scorecard.card import Row
from cabinet.testing.scorecard.geometry import TILE, WAYS, Point, tile_of, ways_of
from cabinet.testing.scorecard.lives import Life, runs

Moment = tuple[int, int]
"""When a ghost decides: between two distances from the junction's centre, in pixels. The arcade
decides at 7, as it leaves the centre of the tile before. Many clones decide at 4 or at 0."""
ANY_MOMENT: Final[Moment] = (12, -4)


class View(NamedTuple):
    """What a target is worked out from, on one frame."""

    pacman: Tile
    heading: Point
    blinky: Tile
    blinky_next: Tile


class Choice(NamedTuple):
    life: Life
    frame: int
    """An index into the life's lists."""
    ghost: str
    state: str
    tile: Tile
    came_from: Tile
    ways: tuple[Point, ...]
    """Those that are open, less the way back."""
    taken: Point
    approach: list[tuple[int, set[View]]]
    """For each frame from the tile before to the tile after: the pixels left to the junction's
    centre, and each reading of that frame. Empty if the log does not show them all."""

    @property
    def row(self) -> Row:
        return self.life.rows[self.frame]

    @property
    def is_straight(self) -> bool:
        return self.taken == (self.tile[0] - self.came_from[0], self.tile[1] - self.came_from[1])

    def views(self, moment: Moment) -> set[View]:
        """A clone may read the frame in which it reaches that point, or the frame before."""
        first, last = (
            next((n for n, (to_go, _) in enumerate(self.approach) if to_go <= pixels), -1)
            % len(self.approach)
            for pixels in moment
        )
        return {view for _, seen in self.approach[max(first - 1, 0) : last + 1] for view in seen}


def choices(life: Life, graph: MazeGraph) -> list[Choice]:
    """In order of time. Choices close to a reversal or a change of state are left out."""
    headings = _headings(life)
    found = (choice for ghost in life.ghosts for choice in _choices(life, ghost, graph, headings))
    return sorted(found, key=lambda choice: choice.frame)


def _choices(
    life: Life, ghost: str, graph: MazeGraph, headings: list[list[Point]]
) -> Iterator[Choice]:
    path, visits, junctions = life.paths[ghost], list(runs(life.tiles[ghost])), set(graph.junctions)
    for (before, start, _), (tile, entered, left), (after, _, _) in zip(
        visits, visits[1:], visits[2:], strict=False
    ):
        state = life.states[ghost][entered]
        if tile not in junctions or state is None or not 0 < before[0] < MAZE_WIDTH - 1:
            continue
        back, taken = ((col - tile[0], row - tile[1]) for col, row in (before, after))
        ways = tuple(way.delta for way in graph.exits(tile) if way.delta != back)
        if (
            taken not in ways
            or back not in WAYS.values()
            or life.turns_back(ghost, start, left + 1)
        ):
            continue
        if not life.is_always(ghost, state, start - 2, left + 1):
            continue
        x, y = tile[0] * TILE + CENTRE[0], tile[1] * TILE + CENTRE[1]
        approach = []
        for frame in range(start - 1, left + 1):
            dx, dy = path[frame][0] - x, path[frame][1] - y
            to_go = dx * back[0] + dy * back[1] or -abs(dx + dy)
            approach.append((to_go, _views(life, frame, ghost, headings[frame])))
        approach *= all(views for _, views in approach)
        yield Choice(life, entered, ghost, state, tile, before, ways, taken, approach)


def _headings(life: Life) -> list[list[Point]]:
    """Each way that Pac-Man may be heading on each frame, by the last move and by the log."""
    headings, last = [], list(WAYS.values())
    logged = life.cells.get("pacman_dir", [None] * len(life))
    for step, word in zip(life.steps["pacman"], logged, strict=True):
        last = ways_of(step) or last
        headings.append([*last, WAYS[word]] if word else last)
    return headings


def _views(life: Life, frame: int, ghost: str, headings: list[Point]) -> set[View]:
    """Empty if Pac-Man is off the screen, or Inky needs a Blinky who is not in the open."""
    x, y = life.paths["pacman"][frame]
    blinky = _blinky_tiles(life, frame) if ghost == "inky" else ((0, 0), (0, 0))
    if not blinky or not 0 <= x < MAZE_WIDTH * TILE - 1:
        return set()
    # The arcade's lanes are left of their tiles' middles. A clone's may be in the middle.
    tiles = {tile_of((x, y)), tile_of((x + 1, y))}
    return {View(tile, heading, *blinky) for tile in tiles for heading in headings}


def _blinky_tiles(life: Life, frame: int) -> tuple[Tile, Tile] | None:
    """Blinky's tile, and the tile whose centre comes next."""
    if "blinky" not in life.ghosts or life.states["blinky"][frame] not in ("normal", "blue"):
        return None
    (x, y), (col, row) = life.paths["blinky"][frame], life.tiles["blinky"][frame]
    if not 0 < col < MAZE_WIDTH - 1:
        return None
    recent = life.steps["blinky"][max(frame - 4, 0) : frame + 1]
    for dx, dy in next(filter(None, map(ways_of, reversed(recent))), []):
        if (x % TILE - CENTRE[0]) * dx + (y % TILE - CENTRE[1]) * dy > 0:
            return (col, row), (col + dx, row + dy)
    return (col, row), (col, row)
