"""From a frame of symbols to rows of our own cells."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH
from cabinet.board.config.tiles import (
    HOUSE,
    HOUSE_WALL,
    RING,
    START,
    Tile,
    mirror,
    open_tiles,
    reachable,
)
from cabinet.formats.maze.legend import (
    DOT,
    EMPTY,
    ENERGIZER,
    MARKER,
    OWN_LEGEND,
    legend,
    named,
    own_legend,
)
from cabinet.formats.maze.paths import FEW, path_symbols
from cabinet.formats.maze.tables import BLANK

WALL: Final = "#"
DOOR: Final = "-"
UNKNOWN: Final = "?"

_INSIDE: Final = HOUSE.keys() - RING
_KINDS: Final = {WALL: "wall", DOT: "dot", ENERGIZER: "energizer", EMPTY: "empty", MARKER: "marker"}
_MOST_NAMED: Final = 4


def is_own_legend(symbols: Iterable[str], *, versioned: bool) -> bool:
    """Under a version line, a few stray symbols are faults. With none, `o` may be the dot.

    That takes another symbol for the energizers, or blanks, which Cabinet never writes.
    """
    counts = Counter(symbols)
    strays = sum(counts[s] for s in counts.keys() - {WALL, DOOR, *OWN_LEGEND})
    if versioned:
        return strays <= 2 * FEW
    is_all_energizers = not (counts["."] or counts["O"] or counts[BLANK])
    is_o_the_dot = counts["."] <= FEW < max(counts["o"], counts["O"]) and not is_all_energizers
    return not strays and not is_o_the_dot


def cells_of(symbols: Mapping[Tile, str], *, versioned: bool) -> tuple[tuple[str, ...], list[str]]:
    """The rows, which may have faults, and what was inferred. It may raise `DoubtError`."""
    own = (
        is_own_legend(symbols.values(), versioned=versioned)
        and sum(symbols[col, 0] == WALL for col in range(MAZE_WIDTH)) > MAZE_WIDTH // 2
        and any(symbols[tile] in (BLANK, EMPTY) for tile in RING)
    )
    paths = _own_paths(symbols, versioned) if own else path_symbols(symbols)
    walkable = {tile for tile in symbols.keys() - _INSIDE if symbols[tile] in paths}
    roamed = _roamed(walkable)
    places = defaultdict(set)
    for tile in sorted(roamed):
        places[symbols[tile]].add(tile)
    if own or not places:
        kinds = own_legend(places)
    else:
        kinds = legend(places, {symbols[tile] for tile in _INSIDE})

    cells = dict.fromkeys(symbols, WALL)
    cells |= {tile: kinds.get(symbols[tile], _stray(symbols[tile])) for tile in roamed}
    cells |= {tile: HOUSE[tile] for tile in _INSIDE}
    # A hole in the house's wall is a fault, but its door and its inside may be typed anyhow.
    holes = [tile for tile in HOUSE_WALL if kinds.get(symbols[tile], MARKER) != MARKER]
    cells |= {tile: kinds[symbols[tile]] for tile in holes}
    notes = [_legend_note(symbols, kinds)]
    if not own or any(symbols[tile] != HOUSE[tile] for tile in _INSIDE):
        notes.append("the house is redrawn")
    if own:
        # In our own legend a dot or a door is always meant, so one out of reach is a fault.
        for tile in symbols.keys() - roamed - _INSIDE:
            if symbols[tile] not in (BLANK, EMPTY):
                cells[tile] = OWN_LEGEND.get(symbols[tile], _stray(symbols[tile]))
    elif on_ring := [tile for tile in RING if cells[tile] in (DOT, ENERGIZER)]:
        cells |= dict.fromkeys(on_ring, EMPTY)
        notes.append(f"dots taken off the ring round the house: {len(on_ring)}")
    if sealed := sum(cells[tile] == WALL for tile in walkable):
        notes.append(f"cells out of Pac-Man's reach made wall: {sealed}")
    return _rows(cells | _under_markers(cells)), notes


def without_pockets(rows: Sequence[str]) -> tuple[str, ...]:
    """The rows, with a wall in each empty cell that Pac-Man cannot reach."""
    tiles = open_tiles(rows)
    cells = _cells(rows)
    return _rows(cells | {tile: WALL for tile in tiles - _roamed(tiles) if cells[tile] == EMPTY})


def _own_paths(symbols: Mapping[Tile, str], versioned: bool) -> set[str]:
    """A blank is empty too. But with no version line, many blanks beside `_` may be a hollow."""
    paths = set(symbols.values()) - {WALL, DOOR}
    if not versioned and sum(symbol == BLANK for symbol in symbols.values()) > 2 * FEW:
        paths &= path_symbols(symbols, known=paths - {BLANK})
    return paths


def _stray(symbol: str) -> str:
    return symbol if len(symbol) == 1 and symbol != MARKER else UNKNOWN


def _roamed(tiles: set[Tile]) -> set[Tile]:
    """From the ring as well as the start: if the two are not joined, the check will say so."""
    roamed: set[Tile] = set()
    for origin in (*START, *RING):
        if origin in tiles and origin not in roamed:
            roamed |= reachable(origin, tiles)
    return roamed


def _under_markers(cells: Mapping[Tile, str]) -> dict[Tile, str]:
    """What the arcade's maze has there if the rest agrees, or else what a mirrored maze has."""
    hidden = {tile for tile, cell in cells.items() if cell == MARKER}
    for model in (_cells(ARCADE_MAZE.rows), {tile: cells[mirror(tile)] for tile in cells}):
        if all(
            MARKER in (cell, model[tile]) or cell == model[tile] for tile, cell in cells.items()
        ):
            return {t: model[t] if model[t] in (DOT, ENERGIZER) else EMPTY for t in hidden}
    return dict.fromkeys(hidden, EMPTY)


def _cells(rows: Sequence[str]) -> dict[Tile, str]:
    return {(col, row): cell for row, text in enumerate(rows) for col, cell in enumerate(text)}


def _rows(cells: Mapping[Tile, str]) -> tuple[str, ...]:
    return tuple(
        "".join(cells[col, row] for col in range(MAZE_WIDTH)) for row in range(MAZE_HEIGHT)
    )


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
