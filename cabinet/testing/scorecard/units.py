"""The units of a clone's log: its frame rate, and the scale and origin of its positions."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from statistics import median
from typing import Final, NamedTuple

from cabinet.board import ACTORS, CENTRE, Direction
from cabinet.formats.clone_log import CloneLog
from cabinet.mazes.graph import MazeGraph
from cabinet.testing.scorecard.lives import STARTS, TILE, in_house, is_in_maze

MIN_FPS: Final = 20
MAX_FPS: Final = 500

_Position = tuple[float, float]
_LARGEST_TILE: Final = 64
_ROWS: Final = 10_000
"""The units are found from this many of the first rows."""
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
        scale = "in tiles" if self.tile == 1 else f"at {self.tile} pixels a tile"
        corner = ", ".join(f"{n * self.tile / TILE:g}" for n in (x, -y if self.y_up else y))
        return (
            f"The clone's positions are taken to be {scale}, with y {'up' if self.y_up else 'down'}"
            f"wards and the screen's top left at ({corner}). They are shown in the board's pixels."
        )


def find_times(log: CloneLog, fps: float | None) -> tuple[list[int], bool, str]:
    """Each row's time in sixtieths of a second, whether the rate is known, and a note on it."""
    frames, clock = log.frames, log.columns.get("time", [None])
    note = f"Taken to run at {fps or 60:g} frames a second. Times are in sixtieths of a second."
    if fps is None and None not in clock and len(frames) > 30:
        # A clock in whole milliseconds is exact enough only over several rows.
        ends = pairwise(zip(frames[::30], clock[::30], strict=True))
        period = median((t1 - t0) / (f1 - f0) for (f0, t0), (f1, t1) in ends)
        for unit in (1, 1000):  # Seconds or milliseconds: no period is possible in both.
            if unit / MAX_FPS <= period <= unit / MIN_FPS + 1e-6:
                note = f"By its time column, the clone runs at {unit / period:.3g} frames a second."
                if abs(unit / period - 60.3) < 0.5:
                    return frames, True, note  # The arcade's own rate is 60.6.
                return [round((time - clock[0]) * 60 / unit) for time in clock], True, note
        note += " The time column is left out, since it does not count seconds or milliseconds."
    return [round(frame * 60 / (fps or 60)) for frame in frames], fps is not None, note


def find_units(log: CloneLog, graph: MazeGraph) -> Units:
    """The units that put most positions on the maze's lanes. A ValueError says why none will do."""
    paths = {}
    for actor in ACTORS:
        places = zip(*(log.columns.get(f"{actor}_{axis}", []) for axis in "xy"), strict=False)
        paths[actor] = [(x, y) for x, y in places if x is not None and y is not None][:_ROWS]
    points = list(dict.fromkeys(point for path in paths.values() for point in path))
    sample = points[:: len(points) // _SAMPLE + 1]

    def share_on_lanes(units: Units) -> float:
        placed = [(round(units.pixels(x, 0)), round(units.pixels(y, 1))) for x, y in sample]
        outside = [point for point in placed if not in_house(point)]
        centred = (p for p in outside if p[0] % TILE == CENTRE[0] or p[1] % TILE == CENTRE[1])
        return sum(is_in_maze(point, graph) for point in centred) / max(len(outside), 1)

    def distance_from_starts(units: Units) -> float:
        starts = [(paths[actor][0], STARTS[actor]) for actor in STARTS if paths.get(actor)]
        return sum(abs(units.pixels(p[n], n) - start[n]) for p, start in starts for n in (0, 1))

    if not sample or share_on_lanes(Units()) > _ON_LANES:
        return Units()
    shares = {units: share_on_lanes(units) for units in (Units(), *_candidates(paths, graph))}
    best = max(shares.values())
    fitting = [units for units, share in shares.items() if share >= best - 0.02]
    units = min(fitting, key=lambda units: (units != Units(), distance_from_starts(units)))
    if best < _ON_LANES and distance_from_starts(Units()) <= 4:
        return Units()  # On the split screen of level 256, even the arcade's actors leave the maze.
    if best < 0.7:
        raise ValueError(
            "the positions do not follow the maze's corridors at any scale or origin: the maze "
            "must be the arcade's, with x to the right, and a whole number of units to a tile"
        )
    if units.tile < TILE and all(value % 1 == 0 for point in sample for value in point):
        raise ValueError("the positions are in whole units larger than a pixel: add the fractions")
    if units != Units() and len(fitting) > 1 and distance_from_starts(units) > TILE:
        raise ValueError("too little play to tell the scale and origin of the positions")
    return units


def converted(log: CloneLog, units: Units) -> CloneLog:
    """The log with its positions in the board's pixels."""
    columns = dict(log.columns)
    for name, cells in log.columns.items():
        if units != Units() and name.endswith(("_x", "_y")):
            axis = int(name.endswith("y"))
            pixels = {cell: units.pixels(cell, axis) for cell in set(cells) - {None}}
            columns[name] = list(map(pixels.get, cells))
    return log._replace(columns=columns)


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
        enough = 0.6 * sum(weight for _, weight in seen)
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
