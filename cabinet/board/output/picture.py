"""A frame as a host should draw it: the screen's cells, and the sprites from the bottom up."""

from bisect import bisect_right
from typing import Final, NamedTuple

from cabinet.board.flow import scenes
from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.screen import COLOURS, GHOST_COLOURS, YELLOW
from cabinet.board.output.display import displayed
from cabinet.board.output.sprite import WAYS, Sprite
from cabinet.board.rules.actors import BLINKY, LOOK_BLUE, LOOK_EYES, LOOK_NORMAL, LOOK_POINTS, Ghost
from cabinet.board.rules.fright import FLASH_BELOW
from cabinet.board.rules.fruit import FRUIT_X, FRUIT_Y
from cabinet.board.rules.fruit_counter import fruit_counter
from cabinet.board.rules.play import COLLAPSE_BEGINS
from cabinet.board.rules.state import (
    CLEARED,
    DYING,
    EVERYONE,
    GET_READY,
    INTERMISSION,
    NOBODY,
    PARADE,
    PLAY,
    POINTS_SHOWING,
    Life,
    State,
)
from cabinet.board.rules.tables import fruit_of

# By his place along a tile, going right or down: two pixels each.
_MOUTHS: Final = ("shut", "half", "wide", "half")
_COLLAPSE_AT: Final = (COLLAPSE_BEGINS, 195, 210, 225, 240, 255, 270, 285, 300, 315, 345)
_FRUIT_COLOURS: Final = {
    "cherry": 0x14,
    "strawberry": 0x0F,
    "peach": 0x15,
    "apple": 0x14,
    "melon": 0x17,
    "flagship": 0x09,
    "bell": 0x16,
    "key": 0x16,
}
_BLUE: Final = 0x11
_WHITE: Final = 0x12
_GIANT: Final = 0x16
_POINTS: Final = 0x18
_EYES: Final = 0x19
_SHEET: Final = 0x1D
_SKIN: Final = 0x1E
_OFF_STAGE: Final = 232
"""Where Blinky waits and stops. The sheet behind him would still poke into view."""


def _row_cells(row: int) -> slice:
    """The addresses of a row, from left to right. The maze's rows run across its columns."""
    first = address(0, row)
    step = address(1, row) - first
    return slice(first, first + step * 28, step)


_ROW_CELLS: Final = tuple([_row_cells(row) for row in range(36)])
_TILE_AT: Final = {address(col, row): (col, row) for col in range(28) for row in range(36)}

Icon = dict[tuple[int, int], tuple[int, int]]
"""By column and row, the tile code and colour of an icon's cells that are on the screen."""


class Picture(NamedTuple):
    """A frame as the player sees it: 28 x 36 cells, row by row, and sprites from the bottom up."""

    tiles: bytes
    colours: bytes
    sprites: tuple[Sprite, ...]


def _mouth(life: Life) -> str:
    pacman = life.pacman
    along = pacman.y - 1 if pacman.facing & 1 else pacman.x
    return _MOUTHS[(along + 2) >> 1 & 3]


def _pacman(state: State) -> Sprite:
    life, pacman = state.life, state.life.pacman
    mouth = "shut" if state.phase in (GET_READY, CLEARED) else _mouth(life)
    name = "pacman-shut" if mouth == "shut" else f"pacman-{mouth}-{WAYS[pacman.facing]}"
    if life.pause == DYING and life.dying >= _COLLAPSE_AT[0]:
        name = f"collapse-{bisect_right(_COLLAPSE_AT, life.dying) - 1}"
    return Sprite(name, pacman.x, pacman.y, YELLOW)


def _skirt(state: State) -> int:
    return (state.frame - state.life.began) >> 3 & 1 if state.phase != GET_READY else 0


def _ghost(state: State, ghost: Ghost, steady: bool) -> Sprite:
    name = f"ghost-{WAYS[ghost.next_heading]}-{_skirt(state)}"
    if ghost.look == LOOK_NORMAL:
        colour = GHOST_COLOURS[ghost.seat]
    elif ghost.look == LOOK_EYES:
        colour = _EYES
    elif ghost.look == LOOK_POINTS:
        name, colour = f"points-{100 << max(state.life.ghosts_eaten, 1)}", _POINTS
    else:
        # Held steady, a ghost stays white for the whole of the warning.
        warning = steady and state.phase == PLAY and state.life.fright < FLASH_BELOW
        name = f"blue-{_skirt(state)}"
        colour = _BLUE if ghost.look == LOOK_BLUE and not warning else _WHITE
    return Sprite(name, ghost.x, ghost.y, colour)


def _intermission(state: State) -> list[Sprite]:
    stages = scenes.INTERMISSIONS[state.player.level()]
    stage = stages[min(state.stage, len(stages) - 1)]
    pacman, blinky = state.life.pacman, state.life.ghosts[BLINKY]
    x, y, skirt = blinky.x, blinky.y, _skirt(state)
    sprites = []
    if stage.giant:
        sprites.append(Sprite(f"giant-{_mouth(state.life)}", pacman.x, pacman.y, _GIANT))
    elif not state.life.pacman_gone:
        sprites.append(_pacman(state))
    if stage.blinky == "ghost":
        sprites.append(_ghost(state, blinky, False))
    elif stage.blinky == "patched":
        sprites.append(Sprite(f"patched-{skirt}", x, y, _SHEET))
    elif stage.blinky == "bare":
        if x < _OFF_STAGE:
            sprites.append(Sprite(f"sheet-{skirt}", x - 14, y, _SHEET))
        sprites.append(Sprite(f"bare-{skirt}", x, y, _SKIN))
    else:
        sprites.append(Sprite(stage.blinky, x, y, _SHEET))
    return sprites


def _sprites(state: State, steady: bool) -> list[Sprite]:
    life = state.life
    if state.shown == NOBODY:
        return []
    if state.phase == INTERMISSION:
        return _intermission(state)
    cast = [None if life.pause == POINTS_SHOWING and state.phase != CLEARED else _pacman(state)]
    if state.shown == EVERYONE:
        cast += [
            None if state.phase == PARADE and ghost.eyes else _ghost(state, ghost, steady)
            for ghost in reversed(life.ghosts)
        ]
        if life.fright:
            cast[0], cast[-1] = cast[-1], cast[0]
        if life.fruit:
            name = fruit_of(state.player.level())[0]
            cast.insert(0, Sprite(name, FRUIT_X, FRUIT_Y, _FRUIT_COLOURS[name]))
    return [sprite for sprite in cast if sprite is not None]


def _as_seen(memory: bytearray) -> bytes:
    return b"".join([memory[cells] for cells in _ROW_CELLS])


def picture(state: State, steady: bool, high_score: int | None) -> Picture:
    memory = displayed(state, not steady, high_score)
    return Picture(_as_seen(memory), _as_seen(memory[COLOURS:]), tuple(_sprites(state, steady)))


def fruit_counter_icons(state: State) -> list[Icon]:
    writes = fruit_counter(state.player.cleared & 255)
    return [
        {
            _TILE_AT[cell]: (tile, colour)
            for cell, tile, colour in writes[first : first + 4]
            if cell in _TILE_AT
        }
        for first in range(0, len(writes), 4)
    ]
