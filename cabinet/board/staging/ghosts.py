"""A staging's ghosts: which are blue or eyes, and those on their way into or out of the house."""

from typing import Final

from cabinet.board.config.character import GHOST_NAMES
from cabinet.board.config.staging import (
    CENTRE,
    ENTERING,
    HEADINGS,
    LEAVING,
    Position,
    Staging,
    StagingError,
)
from cabinet.board.hardware.geometry import DOWN, LEFT, RIGHT, UP, VERTICAL, look_up
from cabinet.board.rules import turns
from cabinet.board.rules.actors import (
    BLINKY,
    DOOR_X,
    DOOR_Y,
    EYES_GOING_DOWN,
    EYES_GOING_SIDEWAYS,
    EYES_ROAMING,
    HOUSE_BOTTOM,
    HOUSE_TOP,
    HOUSE_X,
    HOUSE_Y,
    INKY,
    LOOK_EYES,
    LOOK_NORMAL,
    OUT,
    RELEASED,
    RISING,
    Ghost,
)
from cabinet.board.rules.ghosts import reach_elroy
from cabinet.board.rules.state import State
from cabinet.board.staging import actors

_MOST_EATEN: Final = 4
"""On one energizer."""


def place(state: State, staging: Staging) -> None:
    life = state.life
    present = {GHOST_NAMES[ghost.seat]: ghost for ghost in life.ghosts}
    named = {name: name for name in GHOST_NAMES if getattr(staging, name)}
    named |= dict.fromkeys(staging.eyes or (), "eyes") | dict.fromkeys(staging.blue or (), "blue")
    for name, field in named.items():
        if name not in present:
            subject = "is" if field == name else f"names {name}, who is"
            raise StagingError(field, f"{subject} not in this game: its rules leave that ghost out")

    in_maze: dict[str, Position] = {}
    for name, ghost in present.items():
        given = getattr(staging, name)
        if given == LEAVING:
            _leave(ghost, HOUSE_X[ghost.seat], HOUSE_Y)
        elif given == ENTERING:
            _enter(ghost, DOOR_X, DOOR_Y)
        elif given and actors.is_in_house(state, given):
            _place_in_house(ghost, name, given)
        elif given:
            in_maze[name] = given
        if name in (staging.eyes or ()) and not ghost.eyes:
            if ghost.place != OUT and name not in in_maze:
                raise StagingError("eyes", f"needs {name} in the maze, or '{ENTERING}' the house")
            ghost.eyes = EYES_ROAMING
    _set_blue(state, staging, present)
    for name, position in in_maze.items():
        actors.place_in_maze(state, present[name], name, position)

    if state.player.progress.eaten >= life.elroy_at:
        reach_elroy(life, state.player.progress.eaten)
    turns.make_decisions(state)
    for ghost in life.ghosts:
        ghost.decision = None
        if ghost.eyes == EYES_ROAMING and (ghost.x, ghost.y) == (DOOR_X, DOOR_Y):
            ghost.eyes = EYES_GOING_DOWN


def _leave(ghost: Ghost, x: int, y: int) -> None:
    ghost.x, ghost.y = x, y
    ghost.place = RISING if x == DOOR_X else RELEASED
    ghost.head(UP if x == DOOR_X else RIGHT if x < DOOR_X else LEFT)
    if ghost.seat == BLINKY:  # The others start in the house, so theirs are already there.
        ghost.ahead_row = HOUSE_Y >> 3
        ghost.cell = look_up(ghost.ahead_col, ghost.ahead_row)


def _enter(ghost: Ghost, x: int, y: int) -> None:
    ghost.x, ghost.y = x, y
    ghost.place = OUT
    ghost.eyes = EYES_GOING_SIDEWAYS if y == HOUSE_BOTTOM else EYES_GOING_DOWN
    ghost.head(DOWN if x == DOOR_X else LEFT if x < DOOR_X else RIGHT)
    ghost.ahead_col, ghost.ahead_row = DOOR_X >> 3, DOOR_Y >> 3
    ghost.cell = look_up(ghost.ahead_col, ghost.ahead_row)


def _place_in_house(ghost: Ghost, name: str, position: Position) -> None:
    """Its heading tells whether it is leaving, or entering as eyes."""
    heading, home = HEADINGS.index(position.heading), HOUSE_X[ghost.seat]
    x, y = actors.point(position.tile, position.pixel)
    if VERTICAL[heading]:
        if position.pixel == CENTRE and x >> 3 == DOOR_X >> 3:
            x = DOOR_X
        # At the bottom, Blinky's and Pinky's eyes have arrived, and the others' go on sideways.
        lowest = HOUSE_BOTTOM if heading == UP or ghost.seat >= INKY else HOUSE_BOTTOM - 1
        is_leaving, is_on_path = heading == UP, x == DOOR_X and y <= lowest
    else:
        is_leaving = heading == (RIGHT if ghost.seat == INKY else LEFT)
        highest = HOUSE_TOP if is_leaving else HOUSE_BOTTOM
        is_on_path = min(home, DOOR_X) < x < max(home, DOOR_X) and highest <= y <= HOUSE_BOTTOM
    if not is_on_path:
        where = f"{position.heading} at pixel {position.pixel} of {position.tile}"
        raise StagingError(
            name, f"cannot head {where}: that is not its way into or out of the house"
        )
    (_leave if is_leaving else _enter)(ghost, x, y)


def _set_blue(state: State, staging: Staging, present: dict[str, Ghost]) -> None:
    """In a fright, a ghost that is eyes or is not blue has been eaten on this energizer."""
    life = state.life
    for ghost in life.ghosts:
        if ghost.eyes:
            ghost.blue, ghost.look, life.any_eyes = True, LOOK_EYES, True
    if staging.fright is None:
        if staging.blue or staging.ghosts_eaten:
            raise StagingError("blue" if staging.blue else "ghosts_eaten", "needs fright too")
        return

    edible = [name for name, ghost in present.items() if not ghost.eyes]
    most = _MOST_EATEN - (staging.ghosts_eaten or 0)
    if staging.blue is None:
        blue = edible.copy()
        for name in reversed(edible):
            if len(blue) > most and not getattr(staging, name):
                blue.remove(name)
    elif both := set(staging.blue) - set(edible):
        raise StagingError("blue", f"cannot name {min(both)}, who is eyes")
    else:
        blue = list(staging.blue)
    if len(blue) > most:
        cause = f"cannot be {staging.ghosts_eaten} while {len(blue)} of the ghosts are still blue"
        raise StagingError("ghosts_eaten", cause)
    if edible and not blue and not life.any_eyes:
        raise StagingError("fright", "ends once every ghost has been eaten and is itself again")

    for name in edible:
        if name not in blue:
            present[name].blue, present[name].look = False, LOOK_NORMAL
    eaten = len(present) - len(blue) if staging.ghosts_eaten is None else staging.ghosts_eaten
    life.ghosts_eaten = eaten
    state.player.points += sum(200 << earlier for earlier in range(eaten))
