"""The units of a clone's positions, found by laying its actors' paths over the maze's lanes."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Final, NamedTuple

from cabinet.board import ACTORS, CENTRE, Direction
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.mazes.graph import MazeGraph
from cabinet.testing.scorecard.geometry import STARTS, TILE, in_house, is_in_maze

_Position = tuple[float, float]
_LARGEST_TILE: Final = 64
_SAMPLE: Final = 300
_LANES: Final = 12
_ON_LANES: Final = 0.8
"""The share of positions that must be on a lane. Cut corners are not."""


class Units(NamedTuple):
    tile: int = TILE
    """The clone's units to a tile."""
    y_up: bool = False
    origin: tuple[float, float] = (0, 0)
    """What is left to subtract from a position once it is scaled, and its y runs downwards."""

    def pixels(self, value: float, axis: int) -> float:
        """One of the clone's x (axis 0) or y (axis 1), in the board's pixels."""
        sign = -1 if axis and self.y_up else 1
        return round(sign * value * TILE / self.tile - self.origin[axis], 3)

    def __str__(self) -> str:
        x, y = self.origin
        if self.tile == TILE and not self.y_up:
            return f"The clone's pixels are taken to be the board's plus ({x:g}, {y:g})."
        scale = "in tiles" if self.tile == 1 else f"at {self.tile} pixels a tile"
        corner = ", ".join(f"{n * self.tile / TILE:g}" for n in (x, -y if self.y_up else y))
        return (
            f"The clone's positions are taken to be {scale}, with y {'up' if self.y_up else 'down'}"
            f"wards and the screen's top left at ({corner}). They are shown in the board's pixels."
        )


def find_units(log: ForeignTrace, graph: MazeGraph) -> Units:
    """The units that put most positions on a lane. If none will do, a ValueError says why."""
    paths = {
        actor: [(x, y) for x, y in zip(*columns, strict=True) if x is not None and y is not None]
        for actor in ACTORS
        if all(columns := [log.columns.get(f"{actor}_{axis}", []) for axis in "xy"])
    }
    points = list(dict.fromkeys(point for path in paths.values() for point in path))
    sample = points[:: len(points) // _SAMPLE + 1]
    whole = all(value % 1 == 0 for point in sample for value in point)

    def share_on_lanes(units: Units, sample: list[_Position] = sample) -> float:
        placed = [(round(units.pixels(x, 0)), round(units.pixels(y, 1))) for x, y in sample]
        outside = [point for point in placed if not in_house(point)]
        return sum(_is_on_lane(point, graph) for point in outside) / max(len(outside), 1)

    def distance_from_starts(units: Units) -> float:
        starts = [(paths[actor][0], STARTS[actor]) for actor in STARTS if paths.get(actor)]
        return sum(abs(units.pixels(p[n], n) - start[n]) for p, start in starts for n in (0, 1))

    if not sample or share_on_lanes(Units()) > _ON_LANES:
        return Units()
    few = sample[:: len(sample) // 12 + 1]
    likely = [units for units in _candidates(paths, graph) if share_on_lanes(units, few) > 0.5]
    shares = {units: share_on_lanes(units) for units in (Units(), *likely)}
    best = max(shares.values())
    fitting = [units for units, share in shares.items() if share >= best - 0.02]
    units = min(fitting, key=lambda units: (units != Units(), distance_from_starts(units)))
    # On the split screen of level 256, even the arcade's actors leave the maze.
    if best < _ON_LANES and distance_from_starts(Units()) <= 4:
        return Units()
    if best < _ON_LANES:
        raise ValueError(
            "the positions do not follow the maze's corridors at any scale or origin: see that "
            "the maze is the arcade's, that x runs to the right, and that a tile is a whole "
            "number of units"
        )
    if whole and units.tile < TILE:
        raise ValueError(
            "the positions are in whole tiles, or other units larger than a pixel: "
            "write pixels, at 8 or more a tile, or tiles with their fractions"
        )
    if units != Units() and len(fitting) > 1 and distance_from_starts(units) > TILE:
        raise ValueError("too little play to tell the scale and origin of the positions")
    return units


def converted(log: ForeignTrace, units: Units) -> ForeignTrace:
    """The log with its positions in the board's pixels."""
    columns = dict(log.columns)
    for name, cells in log.columns.items():
        if units != Units() and name.endswith(("_x", "_y")):
            axis = int(name.endswith("y"))
            pixels = {cell: units.pixels(cell, axis) for cell in set(cells) - {None}}
            columns[name] = list(map(pixels.get, cells))
    return log._replace(columns=columns)


def _is_on_lane(point: tuple[int, int], graph: MazeGraph) -> bool:
    centred = point[0] % TILE == CENTRE[0] or point[1] % TILE == CENTRE[1]
    return centred and is_in_maze(point, graph)


def _candidates(paths: dict[str, list[_Position]], graph: MazeGraph) -> Iterator[Units]:
    """The units under which the lanes that the clone uses most are lanes of the maze."""
    steps = {step for path in paths.values() for step in pairwise(path) if step[0] != step[1]}
    used = [Counter(a[n] for a, b in steps if a[n] == b[n]).most_common(_LANES) for n in (0, 1)]
    lanes = [
        {tile[axis] * TILE + CENTRE[axis] for tile in graph.tiles if way in graph.exits(tile)}
        for axis, way in enumerate((Direction.UP, Direction.LEFT))
    ]

    def origins(scaled: Units, axis: int) -> list[float]:
        seen = [(scaled.pixels(value, axis), weight) for value, weight in used[axis]]
        enough = 0.7 * sum(weight for _, weight in seen)
        if len({round(value / TILE) for value, _ in seen}) < len(seen) / 2:
            return []  # At this scale the clone's lanes all run together.
        return [
            origin
            for origin in {round(value - lane, 3) for value, _ in seen[:2] for lane in lanes[axis]}
            if sum(w for value, w in seen if round(value - origin) in lanes[axis]) >= enough
        ]

    for tile, y_up in product(range(1, _LARGEST_TILE + 1), (False, True)):
        across = origins(Units(tile), 0)
        for origin in product(across, origins(Units(tile, y_up), 1) if across else ()):
            yield Units(tile, y_up, origin)
