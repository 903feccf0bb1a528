"""The moving pictures: which are on show, and the name and colour of each."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from cabinet.board.flow import scenes
from cabinet.board.hardware.geometry import LEFT, VERTICAL, WAYS
from cabinet.board.hardware.screen import GHOST_COLOURS, YELLOW
from cabinet.board.rules.actors import BLINKY, LOOK_BLUE, LOOK_EYES, LOOK_NORMAL, LOOK_POINTS, Ghost
from cabinet.board.rules.ghosts import FLASH_BELOW
from cabinet.board.rules.play import COLLAPSE_AFTER
from cabinet.board.rules.scoring import FRUIT_X, FRUIT_Y
from cabinet.board.rules.state import (
    DYING,
    NO_GHOSTS,
    NOBODY,
    PLAY,
    POINTS_SHOWING,
    WAITING_ACTORS,
    Life,
    State,
)
from cabinet.board.rules.tables import fruit_of

_MOUTHS: Final = ("shut", "half", "wide", "half")
_GHOSTS: Final = tuple([(f"ghost-{way}-0", f"ghost-{way}-1") for way in WAYS])
_BLUE_GHOSTS: Final = ("blue-0", "blue-1")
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
_SKIRT_BIT: Final = 3
"""This bit of the count of frames chooses between a ghost's two skirts."""
_SHEET_TRAILS_BY: Final = 14
_OFF_SCREEN_X: Final = 232


class Sprite(NamedTuple):
    """A picture by name, the actor's point in pixels, and one of the board's colour bytes."""

    name: str
    x: int
    y: int
    colour: int


_new_sprite: Final[Callable[[tuple[str, int, int, int]], Sprite]] = partial(tuple.__new__, Sprite)
"""This is quicker than `Sprite(...)`, whose constructor is Python code."""


def _mouth(x: int, y: int, facing: int) -> str:
    """The mouth changes with every two pixels along a tile, and is shut on entering one."""
    quarter = (y if VERTICAL[facing] else x) >> 1
    return _MOUTHS[(quarter + 1 if facing >= LEFT else quarter) & 3]


def _pacman(life: Life) -> Sprite | None:
    pacman = life.pacman
    collapse = bisect_left(COLLAPSE_AFTER, life.death_count)
    if life.pacman_hidden or life.pause == POINTS_SHOWING or collapse == len(COLLAPSE_AFTER):
        return None
    if collapse:
        name = f"collapse-{collapse - 1}"
    else:
        x, y, facing = life.held_pacman if life.pause else (pacman.x, pacman.y, pacman.facing)
        mouth = _mouth(x, y, facing)
        name = "pacman-shut" if mouth == "shut" else f"pacman-{mouth}-{WAYS[facing]}"
    return _new_sprite((name, pacman.x, pacman.y, YELLOW))


def _ghost(life: Life, ghost: Ghost, warning: bool) -> Sprite:
    """The blue flag chooses the shape, and the look the colour.

    While a ghost is being eaten, the shapes stay those of the frame before it was caught.
    """
    if ghost.look == LOOK_POINTS:
        return Sprite(f"points-{100 << life.ghosts_eaten}", ghost.x, ghost.y, _POINTS)
    blue, frames = ghost.blue and not ghost.eyes, life.animation_frames
    if life.pause > DYING:
        frames = life.held_frames
        blue = blue and ghost.blue_since <= frames
    shapes = _BLUE_GHOSTS if blue else _GHOSTS[ghost.next_heading]
    if ghost.look == LOOK_NORMAL:
        colour = GHOST_COLOURS[ghost.seat]
    elif ghost.look == LOOK_EYES:
        colour = _EYES
    else:
        colour = _BLUE if ghost.look == LOOK_BLUE and not warning else _WHITE
    return _new_sprite((shapes[frames >> _SKIRT_BIT & 1], ghost.x, ghost.y, colour))


def _intermission(life: Life) -> list[Sprite | None]:
    stage, pacman, blinky = scenes.stage_on_show(life), life.pacman, life.ghosts[BLINKY]
    x, y, skirt = blinky.x, blinky.y, life.animation_frames >> _SKIRT_BIT & 1
    shown = [_pacman(life)]
    if stage.giant:
        mouth = _mouth(pacman.x, pacman.y, pacman.facing)
        shown = [Sprite(f"giant-{mouth}", pacman.x, pacman.y, _GIANT)]
    shown += [_ghost(life, ghost, False) for ghost in life.ghosts[:BLINKY:-1]]
    if stage.blinky == "ghost" or scenes.has_ended(life):
        # The end of a scene takes back Blinky's special picture, but not the torn sheet's colour.
        plain = _ghost(life, blinky, False)
        shown.append(plain._replace(colour=_SHEET) if stage.blinky == "torn-look" else plain)
    elif stage.blinky == "patched":
        shown.append(Sprite(f"patched-{skirt}", x, y, _SHEET))
    elif stage.blinky == "bare":
        if x < _OFF_SCREEN_X:
            shown.append(Sprite(f"sheet-{skirt}", x - _SHEET_TRAILS_BY, y, _SHEET))
        shown.append(Sprite(f"bare-{skirt}", x, y, _SKIN))
    else:
        shown.append(Sprite(stage.blinky, x, y, _SHEET))
    return shown


def _actors(state: State, life: Life, steady: bool) -> list[Sprite | None]:
    """Blinky is on top, but changes places with an energized Pac-Man. The parade hides eyes."""
    shown = [_pacman(life)]
    if state.shown != NO_GHOSTS:
        # In a steady picture, a ghost stays white for the whole of the warning.
        warning = steady and state.phase == PLAY and life.fright < FLASH_BELOW
        for ghost in life.ghosts[::-1]:
            shown.append(None if life.scene and ghost.eyes else _ghost(life, ghost, warning))
        if life.fright:
            shown[0], shown[-1] = shown[-1], shown[0]
    if life.fruit:
        name = fruit_of(state.player.level())[0]
        shown.insert(0, Sprite(name, FRUIT_X, FRUIT_Y, _FRUIT_COLOURS[name]))
    return shown


def sprites(state: State, steady: bool) -> tuple[Sprite, ...]:
    """The sprites from the bottom up, with those that stand off the screen's edge."""
    if state.shown == NOBODY:
        return ()
    life = scenes.waiting_actors(state, 0) if state.shown == WAITING_ACTORS else state.life
    in_intermission = life.scene > scenes.PARADE_SCENE
    shown = _intermission(life) if in_intermission else _actors(state, life, steady)
    return tuple(filter(None, shown))
