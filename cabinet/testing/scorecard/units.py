"""The units of a clone's places: its pixels to a tile, its origin, and which way its y runs."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from cabinet.formats.trace_foreign import ForeignRow, ForeignTrace

TILE: Final = 8
_FAR_APART: Final = 48
"""Actors that are so many pixels apart give the scale, whatever their speeds."""
_ROUNDING: Final = 0.4
"""How far from a whole pixel of the board's the clone's own rounding may leave a place."""
_MOST_TILES: Final = 40


class Reading(NamedTuple):
    """An actor's x or y on one frame, in both games."""

    actor: str
    axis: int
    """0 for x, and 1 for y."""
    ours: int
    theirs: float


class Units(NamedTuple):
    tile: int = TILE
    y_up: bool = False
    origin: tuple[int, int] = (0, 0)
    """What is left to take from a place once it is scaled, and its y is turned."""

    def pixels(self, cell: float, axis: int) -> float:
        """One of the clone's x or y, as the board's."""
        if self.tile != TILE:
            cell = cell * TILE / self.tile
            cell = round(cell) if abs(cell - round(cell)) < _ROUNDING else cell
        return (-cell if axis and self.y_up else cell) - self.origin[axis]

    @property
    def departures(self) -> int:
        """In how many ways they are not the board's."""
        return (self.tile != TILE) + self.y_up + any(self.origin)

    def __str__(self) -> str:
        x, y = self.origin
        if self.tile == TILE and not self.y_up:
            return f"The clone's pixels are taken to be the board's plus {self.origin}."
        scale = "in tiles" if self.tile == 1 else f"at {self.tile} pixels a tile"
        corner = ", ".join(f"{n * self.tile / TILE:g}" for n in (x, -y if self.y_up else y))
        return (
            f"The clone's places are taken to be {scale}, with y {'up' if self.y_up else 'down'}"
            f"wards and the screen's top left at ({corner}). They are shown in the board's pixels."
        )


def place_columns(trace: ForeignTrace) -> dict[int, int]:
    """The axis of each column that has one, by its index."""
    names = enumerate(trace.columns)
    return {i: "xy".index(name[-1]) for i, name in names if name.endswith(("_x", "_y"))}


def likely_units(rows: list[list[Reading]], tolerance: int) -> Iterator[Units]:
    """Those that put most actors within a tile of their places in the first row.

    One actor fits some origin at any scale, so one is enough only for the board's own units.
    """
    first = rows[0]
    gaps = _gaps(first, Units())
    if not gaps or min(gaps) < tolerance + 1 or _most_are_near(gaps, tolerance):
        yield Units()
    for tile in dict.fromkeys(filter(None, (TILE, _tile(rows, 1), _tile(rows, 0)))):
        for y_up in (False, True):
            for origin in _origins(first, Units(tile, y_up)):
                units = Units(tile, y_up, origin)
                if units.departures and _most_are_near(_gaps(first, units), tolerance):
                    yield units


def are_too_coarse(trace: ForeignTrace, units: Units) -> bool:
    """Whether the places are whole tiles, or whole numbers of anything larger than a pixel."""
    columns = place_columns(trace)
    cells = {row.cells[i] for row in trace.rows for i in columns} - {None}
    if not cells or any(cell % 1 for cell in cells):
        return False
    return units.tile < TILE or max(map(abs, cells)) <= _MOST_TILES


def converted(trace: ForeignTrace, units: Units) -> ForeignTrace:
    """With its places in the board's pixels."""
    if not units.departures:
        return trace
    columns, rows = place_columns(trace), []
    for line, frame, theirs in trace.rows:
        cells = list(theirs)
        for index, axis in columns.items():
            if cells[index] is not None:
                cells[index] = units.pixels(cells[index], axis)
        rows.append(ForeignRow(line, frame, tuple(cells)))
    return trace._replace(rows=rows)


def _gaps(row: list[Reading], units: Units) -> list[float]:
    """How far out each actor is."""
    gaps: dict[str, float] = {}
    for actor, axis, ours, theirs in row:
        gaps[actor] = max(gaps.get(actor, 0), abs(units.pixels(theirs, axis) - ours))
    return list(gaps.values())


def _most_are_near(gaps: list[float], tolerance: int) -> bool:
    return 2 * sum(gap <= TILE + tolerance for gap in gaps) > len(gaps)


def _tile(rows: list[list[Reading]], axis: int) -> int | None:
    """A tile's size along an axis: by two actors in the first row, or else by how far they move."""
    for sample, least in ((rows[:1], _FAR_APART), (rows, TILE)):
        points = sorted((r.ours, r.theirs) for row in sample for r in row if r.axis == axis)
        if points and (span := points[-1][0] - points[0][0]) >= least:
            return round(TILE * abs(points[-1][1] - points[0][1]) / span)
    return None


def _origins(row: list[Reading], scaled: Units) -> list[tuple[int, int]]:
    """No shift, or the one by which some actor is out."""
    shifts: dict[str, list[int]] = {}
    for actor, axis, ours, theirs in row:
        shifts.setdefault(actor, [0, 0])[axis] = round(scaled.pixels(theirs, axis) - ours)
    return list(dict.fromkeys([(0, 0), *((x, y) for x, y in shifts.values())]))
