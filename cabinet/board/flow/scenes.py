"""The parade and the three intermissions: ordinary movement, scripted, between unseen walls.

A scene is a list of stages. On each frame the stage tests its condition. If that holds, it acts,
nobody moves, and the next stage begins on the next frame or after a wait. If not, the actors move.
"""

from collections.abc import Callable
from typing import Final

from cabinet.board.config.rules import ARCADE_RULES
from cabinet.board.hardware import screen
from cabinet.board.hardware.captions import NAIL, NAIL_CELLS
from cabinet.board.hardware.geometry import LEFT, RIGHT, look_up, wrap_x
from cabinet.board.hardware.timing import after_ticks, rotor
from cabinet.board.rules import ghosts, pacman, play
from cabinet.board.rules.actors import BLINKY, CLYDE, INKY, NO_REVERSAL, OUT, PINKY, WAITING, Ghost
from cabinet.board.rules.pacman import SELF_DRIVEN
from cabinet.board.rules.state import EVERYONE, NEVER, POINTS_SHOWING, WAITING_ACTORS, Life, State
from cabinet.board.rules.tables import ARCADE_DOTS, difficulty

Condition = Callable[[State], bool]
Action = Callable[[State], None]

# Rows of the difficulty table.
_PARADE_DIFFICULTY: Final = 21
_INTERMISSION_DIFFICULTY: Final = 20

_SNAGGED_SPEED: Final = 0x20842084
_TORN: Final = 4
_HALF_STEPS: Final = "two half-steps of play"


class SceneStage:
    """`moves` has a P for each move of Pac-Man and a B for each of Blinky, or is `_HALF_STEPS`.

    `blinky` and `giant` say how the two look from the end of the stage before.
    """

    def __init__(
        self,
        moves: str,
        until: Condition,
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


def _pacman_in(col: int) -> Condition:
    return lambda state: state.life.pacman.x >> 3 == col


def _blinky_in(col: int) -> Condition:
    return lambda state: state.life.ghosts[BLINKY].x >> 3 == col


def _blinky_at(*places: int) -> Condition:
    return lambda state: state.life.ghosts[BLINKY].x in places


def _last_points_shown(state: State) -> bool:
    life = state.life
    showing = life.pause == POINTS_SHOWING
    return life.ghosts_eaten == 4 and showing and state.frame >= life.pause_ends


def _pacman_moves_off(state: State) -> bool:
    """Unlike the others, this condition moves Pac-Man first, and then tests."""
    _move(state, "PP")
    return state.life.pacman.x >> 3 == -2


def _send(seat: int) -> Action:
    def send(state: State) -> None:
        state.life.ghosts[seat].place = OUT

    return send


def _send_blinky(state: State) -> None:
    """Blinky sets off at Elroy's second speed, and so chases Pac-Man."""
    blinky = state.life.ghosts[BLINKY]
    blinky.place = OUT
    blinky.rotor = state.life.difficulty.elroy[1]
    state.life.elroy = 2


def _energize_and_turn(state: State) -> None:
    ghosts.energize(state.life)
    actor = state.life.pacman
    actor.heading = actor.facing = actor.next_heading = RIGHT


def _nail(picture: int) -> Action:
    """The nail's lower cells make a gap in the unseen wall, which Blinky may turn down through."""

    def draw(state: State) -> None:
        for index, (col, row) in enumerate(NAIL_CELLS):
            tile = NAIL[picture][index]
            if tile != screen.EMPTY or picture == _TORN:
                screen.put(state.memory, col, row, tile, screen.RED)

    return draw


def _slow_blinky(state: State) -> None:
    state.life.ghosts[BLINKY].rotor = rotor(_SNAGGED_SPEED)


def _tear(state: State) -> None:
    _nail(_TORN)(state)
    state.life.ghosts[BLINKY].x -= 2


def _turn_blinky_round(state: State) -> None:
    blinky = state.life.ghosts[BLINKY]
    blinky.x = wrap_x(blinky.x - 2)
    blinky.next_heading = blinky.next_stride = RIGHT


_PARADE: Final = [
    SceneStage(_HALF_STEPS, _pacman_in(26), _send(BLINKY)),
    SceneStage(_HALF_STEPS, _blinky_in(27), _send(PINKY)),
    SceneStage(_HALF_STEPS, _blinky_in(25), _send(INKY)),
    SceneStage(_HALF_STEPS, _blinky_in(23), _send(CLYDE)),
    SceneStage(_HALF_STEPS, _last_points_shown),
]
_GIANT: Final = [
    SceneStage("PPBB", _pacman_in(26), _send_blinky),
    SceneStage("PPBB", _pacman_in(29)),
    SceneStage("BB", _blinky_in(29), _energize_and_turn, wait=5),
    SceneStage("BB", _blinky_in(12)),
    SceneStage("PPBB", _blinky_in(-2), giant=True),
    SceneStage("", _pacman_moves_off, wait=5, giant=True),
]
_NAIL: Final = [
    SceneStage("", _at_once, _nail(0), wait=3),
    SceneStage("PPBB", _pacman_in(15), _send_blinky),
    SceneStage("PPBB", _blinky_at(120, 119), _slow_blinky),
    SceneStage("PPB", _blinky_at(119), _nail(1)),
    SceneStage("PPB", _blinky_at(116), _nail(2)),
    SceneStage("PPB", _blinky_at(113), _nail(3)),
    SceneStage("PPB", _blinky_at(111), wait=15),
    SceneStage("", _at_once, _tear, wait=10),
    SceneStage("", _at_once, wait=20, blinky="torn-up"),
    SceneStage("", _at_once, blinky="torn-look"),
]
_BARE: Final = [
    SceneStage("PPBB", _pacman_in(22), _send_blinky),
    SceneStage("PPBB", _blinky_at(-15, -16), _turn_blinky_round, wait=10, blinky="patched"),
    SceneStage("PPBB", _blinky_in(14), blinky="bare"),
    SceneStage("PPBB", _blinky_in(29), blinky="bare"),
    SceneStage("", _at_once, wait=5, blinky="bare"),
]
_SCENES: Final[tuple[list[SceneStage], ...]] = ([], _PARADE, _GIANT, _NAIL, _BARE)
"""Each scene's stages, by `Life.scene`, which is 0 outside a scene."""
PARADE_SCENE: Final = 1
INTERMISSIONS: Final = {2: 2, 5: 3, 9: 4, 13: 4, 17: 4}
"""The scene that follows each of these levels."""


def waiting_actors(state: State, scene: int) -> Life:
    """Everyone off the right end of row 20, heading left, at the arcade's speeds."""
    row = _PARADE_DIFFICULTY if scene == PARADE_SCENE else _INTERMISSION_DIFFICULTY
    speeds = difficulty(row, ARCADE_RULES, ARCADE_DOTS)
    waiting = [Ghost(speeds, seat, 239, 164) for seat in range(4)]
    for ghost in waiting:
        ghost.place = WAITING
        ghost.head(LEFT)
    life = Life(speeds, state.setup.new_pacman(speeds, 231, 164), waiting)
    life.elroy_at = NEVER
    life.scene = scene
    return life


def prepare(state: State) -> None:
    """The sprites take their places one wait before a scene, even where none follows."""
    state.shown = WAITING_ACTORS
    state.restart_label_counter(state.frame)


def begin(state: State, scene: int) -> None:
    """Unseen walls above and below row 20 keep the actors going straight on."""
    for col in range(28):
        for row in (19, 21):
            state.memory[look_up(col, row)] = screen.BLANK_WALL
    state.life = waiting_actors(state, scene)
    state.life.began = state.frame
    state.shown = EVERYONE


def perform(state: State) -> bool:
    """Run one frame of a scene, and schedule the next step. Returns whether it was the last."""
    life = state.life
    stage = _SCENES[life.scene][life.scene_stage]
    if not stage.until(state):
        _move(state, stage.moves)
        return False
    if stage.then is not None:
        stage.then(state)
    state.next_step_at = after_ticks(state.frame, stage.wait) if stage.wait else state.frame + 1
    life.scene_stage += 1
    return has_ended(life)


def has_ended(life: Life) -> bool:
    return life.scene_stage == len(_SCENES[life.scene])


def stage_on_show(life: Life) -> SceneStage:
    """The stage that says how the actors look. The last one outlasts its scene."""
    return _SCENES[life.scene][-1 if has_ended(life) else life.scene_stage]


def _move(state: State, moves: str) -> None:
    life = state.life
    if moves:
        life.animation_frames += 1
    if moves == _HALF_STEPS:
        play.half_steps(state, life, SELF_DRIVEN, False)
        _reverse_parade(life)
    else:
        for mover in moves:
            if mover == "P":
                pacman.move(state, life, SELF_DRIVEN)
                life.pacman_hidden |= life.pacman.x >> 3 == -2
            else:
                ghosts.move(state, life)


def _reverse_parade(life: Life) -> None:
    """After the energizer, the ghosts turn on the spot and Pac-Man at the next tile's centre."""
    for ghost in life.ghosts:
        if ghost.reversing:
            ghost.reversing = NO_REVERSAL
            ghost.head(ghost.heading ^ 2)
            life.pacman.reversing = True
