"""Power-on, and attract mode: the roll call, the parade and the demo game, over and over."""

from typing import Final

from cabinet.board.config.settings import Settings
from cabinet.board.flow import get_ready, scenes, texts
from cabinet.board.hardware import screen
from cabinet.board.hardware.coins import Coins
from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.sound import Sounds
from cabinet.board.rules.scoring import ROLLOVER
from cabinet.board.rules.state import PARADE, ROLL_CALL, Setup, State, Step

_PARADE_ENERGIZERS: Final = tuple([address(col, row) for col, row in texts.ENERGIZERS])


def initial_state(settings: Settings, high_score: int) -> State:
    """A board's state before its first frame."""
    if not 0 <= high_score < ROLLOVER:
        raise ValueError(f"a high score is from 0 to {ROLLOVER - 1}, not {high_score}")
    setup = Setup(settings)
    player = setup.new_player(0, 1)
    state = State(
        setup,
        (player, setup.new_player(0, 1)),
        setup.new_life(player),
        Coins(settings.coinage),
        Sounds(),
        bytearray(screen.CLEARED),
        power_on,
    )
    state.high_score = high_score
    state.random_state = settings.rules.seed * 2654435761 & 0xFFFFFFFF
    return state


def power_on(state: State, switches: int) -> None:
    state.next_frame(enter)


def enter(state: State, switches: int) -> None:
    """From the next frame on, a credit ends whatever is showing."""
    state.attract = True
    state.next_frame(_begin_roll_call)


def _begin_roll_call(state: State, switches: int) -> None:
    state.phase = ROLL_CALL
    state.clear_maze()
    texts.show_credits(state.memory, state.coins)
    _new_demo_player(state)
    state.roll_call_item = 0
    _roll_call(state, switches)


def _new_demo_player(state: State) -> None:
    """The demo plays one life on level 1. The last game's scores stay on show."""
    if state.turn:
        state.pass_turn()
    last = state.player
    state.player = state.setup.new_player(1, 1)
    state.player.score, state.player.points = last.score, last.points


def _roll_call(state: State, switches: int) -> None:
    texts.show_roll_call_item(state.memory, state.roll_call_item)
    ticks = texts.ROLL_CALL_WAITS[state.roll_call_item]
    state.roll_call_item += 1
    if state.roll_call_item < len(texts.ROLL_CALL_WAITS):
        state.wait(ticks, _roll_call)
        return
    scenes.prepare(state)
    state.wait(ticks, _begin_parade)


def _begin_parade(state: State, switches: int) -> None:
    state.phase = PARADE
    scenes.begin(state, scenes.PARADE_SCENE)
    state.blinking_cells = _PARADE_ENERGIZERS
    state.next_step = _parade
    _parade(state, switches)


def _parade(state: State, switches: int) -> None:
    if scenes.perform(state):
        state.next_step = _begin_demo
        state.next_step_at = state.frame + 3


def _begin_demo(state: State, switches: int) -> None:
    _new_demo_player(state)
    get_ready.begin(state, switches)


STEPS: Final[list[Step]] = [
    power_on,
    enter,
    _begin_roll_call,
    _roll_call,
    _begin_parade,
    _parade,
    _begin_demo,
]
