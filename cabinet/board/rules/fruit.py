"""The fruit below the house. Its timers outlive deaths, levels and turns."""

from typing import Final

from cabinet.board.hardware import screen, sound
from cabinet.board.hardware.captions import FRUIT_POINTS
from cabinet.board.hardware.clock import after_seconds, after_ticks
from cabinet.board.hardware.geometry import look_up
from cabinet.board.rules.scoring import award
from cabinet.board.rules.state import State
from cabinet.board.rules.tables import fruit_of

FRUIT_X: Final = 111
FRUIT_Y: Final = 164
_POINTS_COL: Final = 12
_POINTS_ROW: Final = 20


def _find_next_timer(state: State) -> None:
    state.next_timer_at = min(state.fruit_timers + state.points_timers, default=-1)


def offer(state: State) -> None:
    """Show a fruit, if the count of dots is exactly at one that has not yet appeared."""
    life, progress = state.life, state.player.progress
    which = 1 << state.setup.layout.fruit_at.index(progress.eaten)
    if not life.fruit_timer_running and not progress.fruits_seen & which:
        progress.fruits_seen |= which
        life.fruit = life.fruit_timer_running = True
        state.fruit_timers += (after_seconds(state.frame, 10),)
        _find_next_timer(state)


def eat(state: State) -> None:
    points = fruit_of(state.player.level())[1]
    state.life.fruit = False
    award(state, points, 1)
    state.sounds.request_third(sound.FRUIT, state.frame)
    for place, tile in enumerate(FRUIT_POINTS[points]):
        screen.put(state.memory, _POINTS_COL + place, _POINTS_ROW, tile, screen.PINK)
    state.points_timers += (after_ticks(state.frame, 20),)
    _find_next_timer(state)


def end_timers(state: State) -> None:
    """A fruit's timer takes whichever fruit is on show; its points' timer empties their cells."""
    frame = state.frame
    if frame in state.fruit_timers:
        state.life.fruit = state.life.fruit_timer_running = False
    if frame in state.points_timers:
        for place in range(4):
            state.memory[look_up(_POINTS_COL + place, _POINTS_ROW)] = screen.EMPTY
    state.fruit_timers = tuple([end for end in state.fruit_timers if end > frame])
    state.points_timers = tuple([end for end in state.points_timers if end > frame])
    _find_next_timer(state)
