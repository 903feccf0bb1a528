"""What each symbol on a path stands for, told from how often and where it is typed."""

import re
from collections.abc import Mapping, Set
from typing import Final

from cabinet.board import DX, DY, MAZE_WIDTH, Tile
from cabinet.formats.files import quoted
from cabinet.formats.maze.error import CellError
from cabinet.formats.maze.grid import RING, STARTS, mirror
from cabinet.formats.maze.paths import FEW
from cabinet.formats.maze.tables import BLANK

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


def named(symbol: str) -> str:
    return "blank" if symbol == BLANK else quoted(symbol)


def legend(places: Places, in_house: Set[str]) -> dict[str, str]:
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
    cause = f"cannot tell whether {named(symbol)} ({len(places[symbol])} cells) is {choices}"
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
        raise _ambiguous(choices[-1], places, f"an energizer, as {named(choices[0])} may be")
    for symbol in rare:
        tiles = places[symbol]
        is_marker = _MARKER_SIGN.fullmatch(symbol) or symbol in in_house or tiles & STARTS
        is_in_wall = any(len(_exits(tile, paths)) < 2 for tile in tiles)
        if symbol not in choices and (is_in_wall or not is_marker):
            raise CellError(tiles, f"unknown character {named(symbol)}: it is no wall or marker")
    return {symbol: ENERGIZER if symbol in choices else MARKER for symbol in rare}
