"""After a death: the next life, the other player's turn, or GAME OVER."""

from typing import Final

from cabinet.board.flow import attract, get_ready, texts
from cabinet.board.hardware import screen
from cabinet.board.rules.state import GAME_OVER, LIFE_LOST, NOBODY, State, Step


def begin(state: State) -> None:
    """In the last frame of play, which no longer counts towards an energizer's blink."""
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


STEPS: Final[list[Step]] = [_save_dots, _choose_next_life]
