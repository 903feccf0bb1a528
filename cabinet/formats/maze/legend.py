"""From a frame of symbols to rows of our own cells.

What a symbol on a path stands for is told from how often and where it is typed.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from typing import Final, NamedTuple

from cabinet.board import DX, DY, MAZE_WIDTH, TOP_ROW, Tile
from cabinet.formats.files import quoted
from cabinet.formats.maze.frame import BLANK
from cabinet.formats.maze.grid import (
    ARCADE,
    HOUSE,
    HOUSE_WALL,
    RING,
    STARTS,
    CellError,
    as_rows,
    mirror,
    place,
)
from cabinet.formats.maze.paths import FEW, path_symbols, reachable

DOT: Final = "."
ENERGIZER: Final = "o"
EMPTY: Final = "_"
MARKER: Final = "marker"
"""Where an actor or the fruit stands. It hides the cell under it."""

_DOT_SIGNS: Final = frozenset(".\u00b7\u2022\u2219\u22c5")
_ENERGIZER_SIGNS: Final = frozenset("oO*\u2022\u25cb\u25cf\u25c9\u25ef\u2b24")
# A word, a capital, a digit, a sign, a picture, or the initial of an actor, a colour or the fruit.
_MARKER_SIGN: Final = re.compile(r"..+|[A-Z0-9@$&<>psmgbicrkf]|[^\0-~]")
# A symbol in this many of the ring's 30 cells is its floor. One in fewer stands on it.
_FLOOR: Final = 6

Places = Mapping[str, Set[Tile]]
"""The tiles that Pac-Man can reach, by their symbol."""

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
    """The rows may have errors, and unknown characters."""
    notes: list[str]
    """What was inferred. Nothing for a maze that is typed as Cabinet writes it."""
    needs_dots: bool


def _named(symbol: str) -> str:
    return "blank" if symbol == BLANK else quoted(symbol)


def _legend(places: Places, in_house: Set[str]) -> dict[str, str]:
    """Each symbol's cell in our own legend, or `MARKER`."""
    dot = _dot(places)
    kinds = {} if dot is None else {dot: DOT}
    paths = {tile for tiles in places.values() for tile in tiles}
    rare = []
    for symbol, tiles in places.items():
        if symbol == dot:
            continue
        if symbol in (BLANK, "_") or len(tiles & RING) >= _FLOOR:
            kinds[symbol] = EMPTY
        elif tiles <= STARTS:
            kinds[symbol] = MARKER
        elif symbol in _ENERGIZER_SIGNS or symbol in _DOT_SIGNS:
            if dot is not None and dot != "." and 2 * len(tiles) > len(places[dot]) > FEW:
                raise _ambiguous(symbol, places, "a dot or an energizer")
            kinds[symbol] = ENERGIZER
        elif any(col in (0, MAZE_WIDTH - 1) for col, _ in tiles) and len(tiles) < 4 * FEW:
            kinds[symbol] = EMPTY  # A tunnel.
        elif len(tiles) > FEW:
            kinds[symbol] = _common_kind(symbol, places, paths)
        else:
            rare.append(symbol)
    return kinds | _rare_kinds(rare, places, paths, in_house, ENERGIZER in kinds.values())


def _ambiguous(symbol: str, places: Places, choices: str) -> CellError:
    cause = f"cannot tell whether {_named(symbol)} ({len(places[symbol])} cells) is {choices}"
    return CellError(places[symbol], f"{cause}: type . for a dot, o for an energizer, _ for empty")


def _dot(places: Places) -> str | None:
    """The commonest symbol that is not the ring's floor, since the ring has no dots."""
    symbols = sorted(places, key=lambda symbol: -len(places[symbol]))
    off_ring = [s for s in symbols if len(places[s] & RING) < _FLOOR]
    common = [s for s in off_ring if len(places[s]) > FEW]
    signs = [s for s in symbols if s in _DOT_SIGNS]
    if choices := (
        [s for s in common if s == "."]
        or [s for s in common if s not in (BLANK, "_")]
        or signs
        or common
    ):
        return choices[0]
    # One symbol is on nearly every path. If it fills the ring too, the maze marks no dots.
    first = symbols[0]
    is_dot = first in _ENERGIZER_SIGNS or len(places[first] & RING) < len(RING) - _FLOOR
    return first if is_dot and first not in (BLANK, "_") else None


def _common_kind(symbol: str, places: Places, paths: Set[Tile]) -> str:
    tiles = places[symbol]
    if all({way % 2 for way in _exits(tile, paths)} == {0, 1} for tile in tiles):
        return DOT  # Some legends mark the dots at corners and junctions.
    if tiles & STARTS:
        return EMPTY
    if not any(_exits(tile, tiles) for tile in tiles):
        return ENERGIZER
    raise _ambiguous(symbol, places, "a dot or an empty path")


def _exits(tile: Tile, paths: Set[Tile]) -> list[int]:
    col, row = tile
    return [way for way in range(4) if ((col + DX[way]) % MAZE_WIDTH, row + DY[way]) in paths]


def _rare_kinds(
    rare: list[str], places: Places, paths: Set[Tile], in_house: Set[str], has_energizers: bool
) -> dict[str, str]:
    """Energizers come in pairs or more, away from the actors' starts. The rest are markers."""
    choices = [
        symbol
        for symbol in rare
        if len(places[symbol]) > 1
        and places[symbol].isdisjoint(STARTS)
        and symbol.upper() != "G"
        and not has_energizers
    ]
    mirrored = [s for s in choices if places[s] == set(map(mirror, places[s]))]
    choices = mirrored or choices
    choices = [symbol for symbol in choices if symbol not in in_house] or mirrored
    if len(choices) > 1 and sum(len(places[symbol]) for symbol in choices) > 4:
        raise _ambiguous(choices[-1], places, f"an energizer, as {_named(choices[0])} may be")
    for symbol in rare:
        tiles = places[symbol]
        is_marker = _MARKER_SIGN.fullmatch(symbol) or symbol in in_house or tiles & STARTS
        is_in_wall = any(len(_exits(tile, paths)) < 2 for tile in tiles)
        if symbol not in choices and (is_in_wall or not is_marker):
            raise CellError(tiles, f"unknown character {_named(symbol)}: it is no wall or marker")
    return {symbol: ENERGIZER if symbol in choices else MARKER for symbol in rare}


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
        kinds = _legend(places, {symbols[tile] for tile in _INSIDE})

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
        names = [_named(s) for s, _ in counts.most_common() if kinds.get(s, WALL) == kind]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"and {len(names) - _MOST_NAMED + 1} more"]
        if names:
            parts.append(f"{word} {' '.join(names)}")
    return ", ".join(parts)
