"""Which symbols are paths, told from the shape that they make.

The ring round the house is path, and the top and bottom rows are wall. Each other symbol is a
path if that makes more corridor: a wall taken for a path widens corridors or adds dead ends, and
a path taken for a wall cuts them short.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import Final

from cabinet.board import MAZE_WIDTH, Tile
from cabinet.formats.maze.frame import BLANK
from cabinet.formats.maze.grid import HOUSE, HOUSE_WALL, RING, ROWS, STARTS

FEW: Final = 12
"""A symbol in no more cells than this may be an energizer or a marker."""

_OUTER_ROWS: Final = [(col, row) for row in (ROWS[0], ROWS[-1]) for col in range(MAZE_WIDTH)]
# How many cells of corridor it takes to make up for one that is not.
_FLAW_WEIGHT: Final = 2


def _mask(tiles: Iterable[Tile]) -> int:
    """A set of tiles with a bit for each, because the search judges hundreds of them."""
    return sum(1 << row * MAZE_WIDTH + col for col, row in tiles)


_LEFT_EDGE: Final = _mask((0, row) for row in ROWS)
_RIGHT_EDGE: Final = _LEFT_EDGE << MAZE_WIDTH - 1
_OUTER: Final = _mask(_OUTER_ROWS)
_ORIGINS: Final = _mask(STARTS)


def reachable(tiles: Set[Tile]) -> set[Tile]:
    """The tiles that a path joins to Pac-Man's start or to the ring."""
    reached = _flood(_mask(tiles))
    return {(col, row) for col, row in tiles if reached >> row * MAZE_WIDTH + col & 1}


def path_symbols(symbols: Mapping[Tile, str], known: Set[str] = frozenset()) -> set[str]:
    """The symbols that Pac-Man can walk on. Those of `known` are, and blanks too if they can be."""
    masks: Counter[str] = Counter()
    for tile, symbol in symbols.items():
        if tile in RING or tile not in HOUSE:
            masks[symbol] |= _mask([tile])
    cells = {symbol: mask.bit_count() for symbol, mask in masks.items()}
    on_ring = Counter(symbols[tile] for tile in RING)
    on_wall = Counter(symbols[tile] for tile in (*_OUTER_ROWS, *HOUSE_WALL))

    if known and not _traps(_flood(sum(masks[symbol] for symbol in {*known, BLANK}))):
        return {*known, BLANK}
    paths = {s for s in on_ring if on_ring[s] / on_ring.total() > on_wall[s] / on_wall.total()}
    paths |= known & masks.keys()
    by_count = sorted(cells, key=lambda symbol: -cells[symbol])
    others = [s for s in by_count if s not in paths and on_wall[s] < 4]
    if len({symbols[tile] for tile in _OUTER_ROWS} - paths) == 1:
        # Where walls have no corner pieces, a rare symbol is not one, even in an open hall.
        paths |= {s for s in others if cells[s] <= FEW and not on_wall[s]}
        others = [s for s in others if s not in paths]

    # The dots are among the commonest symbols. Each is tried, unless there is a plain dot.
    common = [s for s in others if cells[s] > FEW and s != BLANK and not _looks_like_wall(s)]
    dots = ["."] if "." in (*paths, *common) else common[:3]
    guesses = [paths | {dot} for dot in dots] or [paths]
    return max((_improved(guess, others, masks) for guess in guesses), key=lambda x: x[0])[1]


def _looks_like_wall(symbol: str) -> bool:
    name = unicodedata.name(symbol[0], "")
    return symbol in ("#", "%", "X", "|") or name.startswith("BOX DRAWINGS") or "BLOCK" in name


def _improved(sure: set[str], others: list[str], masks: Mapping[str, int]) -> tuple[int, set[str]]:
    """Add to the sure paths, then change one symbol at a time for as long as the score rises."""
    others = [symbol for symbol in others if symbol not in sure]
    base = sum(masks[symbol] for symbol in sure)
    paths = {symbol for symbol in others if not _wide(base | masks[symbol]) & masks[symbol]}
    tiles = base + sum(masks[symbol] for symbol in paths)
    score = _score(tiles)
    while others:
        best, symbol = max((_score(tiles ^ masks[symbol]), symbol) for symbol in others)
        if best <= score:
            break
        score = best
        tiles ^= masks[symbol]
        paths ^= {symbol}
    return score, sure | paths


def _shifts(tiles: int) -> tuple[int, int, int, int]:
    """The tiles moved left, right, up and down. The sides wrap, as a tunnel does."""
    left = (tiles & ~_LEFT_EDGE) >> 1 | (tiles & _LEFT_EDGE) << MAZE_WIDTH - 1
    right = (tiles & ~_RIGHT_EDGE) << 1 | (tiles & _RIGHT_EDGE) >> MAZE_WIDTH - 1
    return left, right, tiles >> MAZE_WIDTH, tiles << MAZE_WIDTH


def _wide(tiles: int) -> int:
    """The tiles that lie in a square of two by two, or one above another in a tunnel's mouth."""
    pairs = tiles & tiles >> MAZE_WIDTH
    left, right, _, _ = _shifts(pairs)
    tops = pairs & (left | right | _LEFT_EDGE | _RIGHT_EDGE)
    return tops | tops << MAZE_WIDTH


def _flood(tiles: int) -> int:
    reached, before = tiles & _ORIGINS, 0
    while reached != before:
        left, right, up, down = _shifts(reached)
        reached, before = (reached | left | right | up | down) & tiles, reached
    return reached


def _score(tiles: int) -> int:
    """How much of what Pac-Man could reach is corridor, less what is not."""
    reached = _flood(tiles)
    flaws = _traps(reached) | _wide(reached)
    return (reached ^ flaws).bit_count() - _FLAW_WEIGHT * flaws.bit_count()


def _traps(tiles: int) -> int:
    """The dead ends, and the gaps in the outer wall that are no tunnels."""
    left, right, up, down = _shifts(tiles)
    through = left & right | up & down | (left | right) & (up | down)
    return tiles & (~through | _OUTER | (up | down) & (_LEFT_EDGE | _RIGHT_EDGE))
