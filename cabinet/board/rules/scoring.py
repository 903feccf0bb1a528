"""Points, the extra life, and the fruit, whose timers outlive deaths, levels and turns."""

from typing import Final

from cabinet.board.hardware import screen, sound
from cabinet.board.hardware.captions import FRUIT_POINTS
from cabinet.board.hardware.geometry import look_up
from cabinet.board.hardware.timing import after_seconds, after_ticks
from cabinet.board.rules.bottom_rows import apply, life_icons
from cabinet.board.rules.state import State
from cabinet.board.rules.tables import fruit_of

ROLLOVER: Final = 1_000_000
FRUIT_X: Final = 111
FRUIT_Y: Final = 164
_POINTS_COL: Final = 12
_POINTS_ROW: Final = 20


def award(state: State, points: int, sound_delay: int) -> None:
    """The original adds all points but a ghost's after the frame's sound is set.

    So `sound_delay`, the frames before an extra life is heard, is 0 for a ghost and otherwise 1.
    """
    if state.attract:
        return
    player = state.player
    player.points += points
    player.score = score = player.points % ROLLOVER
    if score > state.high_score:
        state.high_score = score
    if score >= state.setup.bonus and not player.bonus_given:
        player.bonus_given = True
        player.lives += 1
        state.sounds.request_first(sound.EXTRA_LIFE, state.frame + sound_delay)
        apply(state.memory, life_icons(player.lives - 1))


def _find_next_timer(state: State) -> None:
    state.next_timer_at = min(state.fruit_timers + state.points_timers, default=-1)


def offer_fruit(state: State) -> None:
    """Show a fruit, if the count of dots is exactly at one that has not yet appeared."""
    life, progress = state.life, state.player.progress
    which = 1 << state.setup.layout.fruit_at.index(progress.eaten)
    if not life.fruit_timer_running and not progress.fruits_seen & which:
        progress.fruits_seen |= which
        life.fruit = life.fruit_timer_running = True
        state.fruit_timers += (after_seconds(state.frame, 10),)
        _find_next_timer(state)


def eat_fruit(state: State) -> None:
    points = fruit_of(state.player.level())[1]
    state.life.fruit = False
    award(state, points, 1)
    state.sounds.request_third(sound.FRUIT, state.frame)
    for place, tile in enumerate(FRUIT_POINTS[points]):
        screen.put(state.memory, _POINTS_COL + place, _POINTS_ROW, tile, screen.PINK)
    state.points_timers += (after_ticks(state.frame, 20),)
    _find_next_timer(state)


def end_fruit_timers(state: State) -> None:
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
