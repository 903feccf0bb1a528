"""The parade and the three intermissions: ordinary movement, on cue, between unseen walls.

A scene is a list of stages. On each frame the stage tests its cue. If that holds, it acts, nobody
moves, and the next stage begins on the next frame or after a wait. Otherwise the actors move.
"""

from collections.abc import Callable
from typing import Final

from cabinet.board.config.rules import ARCADE_RULES
from cabinet.board.hardware import screen
from cabinet.board.hardware.captions import NAIL, NAIL_COLOUR
from cabinet.board.hardware.clock import after_ticks
from cabinet.board.hardware.geometry import LEFT, RIGHT, look_up, wrap_x
from cabinet.board.hardware.rotor import rotor
from cabinet.board.rules import fright, ghosts, pacman, play
from cabinet.board.rules.actors import BLINKY, CLYDE, INKY, OUT, PINKY, WAITING, Ghost
from cabinet.board.rules.pacman import SELF_DRIVEN
from cabinet.board.rules.state import EVERYONE, NEVER, POINTS_SHOWING, Life, State
from cabinet.board.rules.tables import ARCADE_DOTS, difficulty

Cue = Callable[[State], bool]
Action = Callable[[State], None]

_SNAGGED_SPEED: Final = 0x20842084


class Stage:
    """`moves` has a P for each move of Pac-Man and a B for each of Blinky, or H for a half-step.

    `blinky` and `giant` say how the two look from the end of the stage before.
    """

    def __init__(
        self,
        moves: str,
        until: Cue,
        then: Action | None = None,
        wait: int = 0,
        blinky: str = "ghost",
        giant: bool = False,
    ) -> None:
        self.moves = moves
        self.until = until
        self.then = then
        self.wait = wait
        self.blinky = blinky
        self.giant = giant


def _at_once(state: State) -> bool:
    return True


def _pacman_in(col: int) -> Cue:
    return lambda state: state.life.pacman.x >> 3 == col


def _blinky_in(col: int) -> Cue:
    return lambda state: state.life.ghosts[BLINKY].x >> 3 == col


def _blinky_at(*places: int) -> Cue:
    return lambda state: state.life.ghosts[BLINKY].x in places


def _last_points_shown(state: State) -> bool:
    life = state.life
    showing = life.pause == POINTS_SHOWING
    return life.ghosts_eaten == 4 and showing and state.frame >= life.pause_ends


def _pacman_runs_off(state: State) -> bool:
    """This one cue moves him first, and then looks."""
    _move(state, "PP")
    return state.life.pacman.x >> 3 == -2


def _send(seat: int) -> Action:
    def send(state: State) -> None:
        state.life.ghosts[seat].place = OUT

    return send


def _send_blinky(state: State) -> None:
    blinky = state.life.ghosts[BLINKY]
    blinky.place = OUT
    blinky.rotor = state.life.difficulty.elroy[1]
    state.life.elroy = 2


def _turn_the_tables(state: State) -> None:
    fright.energize(state.life)
    hero = state.life.pacman
    hero.heading = hero.facing = hero.next_heading = RIGHT


def _nail(picture: int) -> Action:
    def draw(state: State) -> None:
        for col, row, tile in NAIL[picture]:
            screen.put(state.memory, col, row, tile, NAIL_COLOUR)

    return draw


def _snag(state: State) -> None:
    state.life.ghosts[BLINKY].rotor = rotor(_SNAGGED_SPEED)


def _tear(state: State) -> None:
    _nail(4)(state)
    state.life.ghosts[BLINKY].x -= 2


def _come_back(state: State) -> None:
    blinky = state.life.ghosts[BLINKY]
    blinky.x = wrap_x(blinky.x - 2)
    blinky.next_heading = blinky.next_stride = RIGHT


PARADE_STAGES: Final = [
    Stage("HH", _pacman_in(26), _send(BLINKY)),
    Stage("HH", _blinky_in(27), _send(PINKY)),
    Stage("HH", _blinky_in(25), _send(INKY)),
    Stage("HH", _blinky_in(23), _send(CLYDE)),
    Stage("HH", _last_points_shown),
]
_GIANT: Final = [
    Stage("PPBB", _pacman_in(26), _send_blinky),
    Stage("PPBB", _pacman_in(29)),
    Stage("BB", _blinky_in(29), _turn_the_tables, wait=5),
    Stage("BB", _blinky_in(12)),
    Stage("PPBB", _blinky_in(-2), giant=True),
    Stage("", _pacman_runs_off, wait=5, giant=True),
]
_NAIL: Final = [
    Stage("", _at_once, _nail(0), wait=3),
    Stage("PPBB", _pacman_in(15), _send_blinky),
    Stage("PPBB", _blinky_at(120, 119), _snag),
    Stage("PPB", _blinky_at(119), _nail(1)),
    Stage("PPB", _blinky_at(116), _nail(2)),
    Stage("PPB", _blinky_at(113), _nail(3)),
    Stage("PPB", _blinky_at(111), wait=15),
    Stage("", _at_once, _tear, wait=10),
    Stage("", _at_once, wait=20, blinky="torn-up"),
    Stage("", _at_once, blinky="torn-look"),
]
_BARE: Final = [
    Stage("PPBB", _pacman_in(22), _send_blinky),
    Stage("PPBB", _blinky_at(-15, -16), _come_back, wait=10, blinky="patched"),
    Stage("PPBB", _blinky_in(14), blinky="bare"),
    Stage("PPBB", _blinky_in(29), blinky="bare"),
    Stage("", _at_once, wait=5, blinky="bare"),
]
INTERMISSIONS: Final = {2: _GIANT, 5: _NAIL, 9: _BARE, 13: _BARE, 17: _BARE}
"""By the level just cleared."""


def set_stage(state: State, row: int) -> None:
    """Put everyone in the wings, off the right of row 20, at the arcade's speeds."""
    speeds = difficulty(row, ARCADE_RULES, ARCADE_DOTS)
    cast = [Ghost(speeds, seat, seat, 239, 164) for seat in range(4)]
    for ghost in cast:
        ghost.place = WAITING
        ghost.head(LEFT)
    state.life = Life(speeds, state.setup.new_pacman(speeds, 231, 164), cast)
    state.life.elroy_at = NEVER
    state.life.began = state.frame
    for col in range(28):
        for wall_row in (19, 21):
            state.memory[look_up(col, wall_row)] = screen.BLANK_WALL
    state.shown = EVERYONE
    state.stage = 0


def _move(state: State, moves: str) -> None:
    life = state.life
    for mover in moves:
        if mover == "P":
            pacman.move(state, life, SELF_DRIVEN)
            life.pacman_gone |= life.pacman.x >> 3 == -2
        elif mover == "B":
            ghosts.move(state, life)
        else:
            play.half_step(state, life, SELF_DRIVEN)
    if "H" in moves:
        _turn_parade_round(life)


def _turn_parade_round(life: Life) -> None:
    """After the energizer, the ghosts turn on the spot and Pac-Man at his next centre."""
    for ghost in life.ghosts:
        if ghost.reversing:
            ghost.reversing = False
            ghost.head(ghost.heading ^ 2)
            life.pacman.reversing = True


def perform(state: State, stages: list[Stage]) -> bool:
    """One frame of a scene. Says whether that was its last; `state.wake` is then what follows."""
    stage = stages[state.stage]
    if not stage.until(state):
        _move(state, stage.moves)
        return False
    if stage.then is not None:
        stage.then(state)
    state.wake = after_ticks(state.frame, stage.wait) if stage.wait else state.frame + 1
    state.stage += 1
    return state.stage == len(stages)
