"""From a frame of symbols to rows of our own cells."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Final, NamedTuple

from cabinet.board import MAZE_WIDTH, TOP_ROW, Tile
from cabinet.formats.maze.error import CellError
from cabinet.formats.maze.grid import (
    ARCADE,
    HOUSE,
    HOUSE_WALL,
    RING,
    STARTS,
    as_rows,
    mirror,
    place,
)
from cabinet.formats.maze.legend import DOT, EMPTY, ENERGIZER, MARKER, legend, named
from cabinet.formats.maze.paths import FEW, path_symbols, reachable
from cabinet.formats.maze.tables import BLANK

WALL: Final = "#"
DOOR: Final = "-"
UNKNOWN: Final = "?"

_OWN_PATHS: Final = {".": DOT, "o": ENERGIZER, "O": ENERGIZER, "_": EMPTY, BLANK: EMPTY}
_INSIDE: Final = HOUSE.keys() - RING
_KINDS: Final = {WALL: "wall", DOT: "dot", ENERGIZER: "energizer", EMPTY: "empty", MARKER: "marker"}
_MAX_SYMBOLS: Final = 100
_MOST_NAMED: Final = 4


class Cells(NamedTuple):
    rows: tuple[str, ...]
    """They may have errors, and unknown characters."""
    notes: list[str]
    """What was inferred. Nothing for a maze that is typed as Cabinet writes it."""
    needs_dots: bool


def cells_of(symbols: Mapping[Tile, str], *, versioned: bool) -> Cells:
    """A legend that cannot be told is a `CellError`."""
    counts = Counter(symbols.values())
    if len(counts) > _MAX_SYMBOLS:
        cause = f"{len(counts)} different symbols, past the limit of {_MAX_SYMBOLS}"
        raise CellError({(0, TOP_ROW)}, cause)
    own = _is_own_legend(symbols, counts, versioned)
    # With no version line, blanks may be hollows, or the paths of a maze that marks no dots.
    literal = own and (versioned or not counts[BLANK])
    paths = counts.keys() - {WALL, DOOR} if own else path_symbols(symbols)
    if own and not literal and counts[BLANK] > 2 * FEW:
        paths &= path_symbols(symbols, known=paths - {BLANK})
    walkable = {tile for tile in symbols.keys() - _INSIDE if symbols[tile] in paths}
    reached = reachable(walkable)
    places = defaultdict(set)
    for tile in sorted(reached):
        places[symbols[tile]].add(tile)
    if own or not places:
        markers = {symbol: MARKER for symbol, tiles in places.items() if tiles <= STARTS}
        kinds = {s: kind for s, kind in (markers | _OWN_PATHS).items() if s in places}
    else:
        kinds = legend(places, {symbols[tile] for tile in _INSIDE})

    typed = {tile: _OWN_PATHS.get(s, s if len(s) == 1 else UNKNOWN) for tile, s in symbols.items()}
    # In our own legend a dot or a door is always meant, so one out of reach is an error.
    cells = {tile: cell if own and cell != EMPTY else WALL for tile, cell in typed.items()}
    cells |= {tile: kinds.get(symbols[tile], typed[tile]) for tile in reached}
    cells |= {tile: HOUSE[tile] for tile in _INSIDE}
    # A hole in the house's wall is an error, but its door and its inside may be typed anyhow.
    cells |= {t: kinds[symbols[t]] for t in HOUSE_WALL if kinds.get(symbols[t], MARKER) != MARKER}
    if literal and cells != ARCADE:  # A sealed pocket is decoration.
        cells |= {tile: typed[tile] for tile in walkable - reached}
    notes = [_legend_note(symbols, kinds)] if cells != typed or MARKER in kinds.values() else []
    if not own or any(symbols[tile] != HOUSE[tile] for tile in _INSIDE):
        notes.append("the house is redrawn")
    if not own and (on_ring := [tile for tile in RING if cells[tile] in (DOT, ENERGIZER)]):
        cells |= dict.fromkeys(on_ring, EMPTY)
        notes.append(f"dots taken off the ring round the house: {len(on_ring)}")
    if sealed := sum(cells[tile] == WALL for tile in walkable):
        notes.append(f"cells out of Pac-Man's reach made wall: {sealed}")
    hidden = _under_markers(cells, [tile for tile in cells if cells[tile] == MARKER])
    if added := [place(tile) for tile, cell in hidden.items() if cell != EMPTY]:
        notes.append(f"a dot is added under the marker at {' and at '.join(added)}")
    has_dots = DOT in kinds.values() or (own and ENERGIZER in kinds.values())
    return Cells(as_rows(cells | hidden), notes, needs_dots=not (literal or has_dots))


def _is_own_legend(symbols: Mapping[Tile, str], counts: Counter[str], versioned: bool) -> bool:
    """Under a version line, a few stray symbols are errors. With none, `o` may be the dot.

    That takes another symbol for the energizers, or blanks, which Cabinet never writes.
    """
    is_walled = sum(symbols[col, TOP_ROW] == WALL for col in range(MAZE_WIDTH)) > MAZE_WIDTH // 2
    if not is_walled or not any(symbols[tile] in (BLANK, EMPTY) for tile in RING):
        return False
    strays = sum(counts[symbol] for symbol in counts.keys() - {WALL, DOOR, *_OWN_PATHS})
    is_all_energizers = not (counts["."] or counts["O"] or counts[BLANK])
    is_o_the_dot = counts["."] <= FEW < max(counts["o"], counts["O"]) and not is_all_energizers
    return strays <= 2 * FEW if versioned else not strays and not is_o_the_dot


def _under_markers(cells: Mapping[Tile, str], markers: list[Tile]) -> dict[Tile, str]:
    """What the arcade's maze has there if the rest agrees, or else what a mirrored maze has."""
    for model in (ARCADE, {tile: cells[mirror(tile)] for tile in cells}):
        if all(model[tile] in (cell, MARKER) for tile, cell in cells.items() if cell != MARKER):
            return {t: model[t] if model[t] in (DOT, ENERGIZER) else EMPTY for t in markers}
    return dict.fromkeys(markers, EMPTY)


def _legend_note(symbols: Mapping[Tile, str], kinds: Mapping[str, str]) -> str:
    counts = Counter(symbol for tile, symbol in symbols.items() if tile not in _INSIDE)
    parts = []
    for kind, word in _KINDS.items():
        names = [named(s) for s, _ in counts.most_common() if kinds.get(s, WALL) == kind]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"and {len(names) - _MOST_NAMED + 1} more"]
        if names:
            parts.append(f"{word} {' '.join(names)}")
    return ", ".join(parts)
