"""What follows play.

After a death comes the next life, the other player's turn, or GAME OVER. After a cleared level the
maze flashes, perhaps an intermission plays, and the level goes up.
"""

from typing import Final

from cabinet.board.flow import attract, get_ready, scenes, texts
from cabinet.board.hardware import screen
from cabinet.board.rules.bottom_rows import apply, fruit_counter
from cabinet.board.rules.state import (
    CLEARED,
    GAME_OVER,
    INTERMISSION,
    LIFE_LOST,
    NO_GHOSTS,
    NOBODY,
    LevelProgress,
    State,
    Step,
)

_FLASHES: Final = 8


def lose_life(state: State) -> None:
    """Play ends in a death. Its last frame does not count towards an energizer's blink."""
    state.phase = LIFE_LOST
    state.shown = NOBODY
    state.life.animation_frames -= 1
    state.next_frame(_save_dots)


def _save_dots(state: State, switches: int) -> None:
    """The dots are read back from the screen, but only at the maze's own dot cells."""
    progress = state.player.progress
    progress.died_here = True
    tiles = [state.memory[cell] for cell in state.setup.layout.dot_cells]
    edible = (screen.DOT, screen.ENERGIZER)
    progress.dots = bytes([tile if tile in edible else screen.EMPTY for tile in tiles])
    if not state.player.lives and _other_can_play(state):
        texts.show_player(state.memory, state.turn)
        texts.show_game_over(state.memory)
        state.wait(20, _choose_next_life)
    else:
        state.next_frame(_choose_next_life)


def _other_can_play(state: State) -> bool:
    return state.other.lives > 0 and not state.attract


def _choose_next_life(state: State, switches: int) -> None:
    if _other_can_play(state):
        state.other_label_dark = state.label_dark(state.frame - 1)
        state.pass_turn()
    if state.player.lives:
        state.next_frame(get_ready.begin)
    else:
        state.phase = GAME_OVER
        texts.show_game_over(state.memory)
        texts.show_credits(state.memory, state.coins)
        state.wait(20, attract.enter)


def clear_level(state: State, skipped: bool) -> None:
    """Play ends with the level. The skip switch leaves out the wait, and leaves the siren on."""
    state.phase = CLEARED
    state.flashes = 0
    if skipped:
        screen.erase_dots(state.memory)
    state.next_frame(_flash if skipped else _stop_sound)


def _stop_sound(state: State, switches: int) -> None:
    state.sounds.stop_play_effects()
    state.wait(20, _flash)


def _flash(state: State, switches: int) -> None:
    state.shown = NO_GHOSTS
    state.blinking_cells = ()
    screen.paint_maze(state.memory, screen.MAZE if state.flashes & 1 else screen.FLASH)
    state.flashes += 1
    state.wait(2, _flash if state.flashes < _FLASHES else _clear_screen)


def _clear_screen(state: State, switches: int) -> None:
    """Every colour becomes black, and then the fruit counter is drawn again, garbage and all."""
    state.clear_maze()
    screen.blacken(state.memory)
    if state.attract:
        texts.show_credits(state.memory, state.coins)
    else:
        apply(state.memory, fruit_counter(state.player.levels_cleared & 255))
    scenes.prepare(state)
    state.wait(3, _maybe_intermission)


def _maybe_intermission(state: State, switches: int) -> None:
    state.sounds.stop_play_effects()
    if state.player.level() not in scenes.INTERMISSIONS:
        state.next_frame(_next_level)
        return
    state.phase = INTERMISSION
    scenes.begin(state, scenes.INTERMISSIONS[state.player.level()])
    state.sounds.start_tune("intermission", state.frame)
    state.next_step = _intermission
    _intermission(state, switches)


def _intermission(state: State, switches: int) -> None:
    if scenes.perform(state):
        state.next_step = _next_level


def _next_level(state: State, switches: int) -> None:
    state.phase = CLEARED
    state.sounds.stop_tune()
    state.player.levels_cleared += 1
    state.player.progress = LevelProgress(state.setup.layout.dot_tiles)
    state.next_frame(get_ready.begin)


STEPS: Final[list[Step]] = [
    _save_dots,
    _choose_next_life,
    _stop_sound,
    _flash,
    _clear_screen,
    _maybe_intermission,
    _intermission,
    _next_level,
]
