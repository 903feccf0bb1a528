"""Before each life and each level: draw the screen, place the actors, wait, and begin play."""

from typing import Final

from cabinet.board.flow import texts
from cabinet.board.hardware import screen
from cabinet.board.rules.bottom_rows import apply, fruit_counter, life_icons
from cabinet.board.rules.state import EVERYONE, GET_READY, PLAY, State, Step

_REDRAW_FRAMES: Final = 2
"""The original takes this long to draw the maze, and only then resets what a life keeps."""


def draw_maze(state: State) -> None:
    """With the dots of the player on turn."""
    memory, layout, dots = state.memory, state.setup.layout, state.player.progress.dots
    screen.copy_maze(memory, layout.empty_maze)
    for index, cell in enumerate(layout.dot_cells):
        memory[cell] = dots[index]


def set_up_life(state: State) -> None:
    """On level 256 the fruit counter draws over whatever is in the maze. The demo draws none."""
    player = state.player
    if not state.attract:
        apply(state.memory, fruit_counter(player.levels_cleared & 255))
        apply(state.memory, life_icons(player.lives - 1))
    state.life = state.setup.new_life(player)
    state.shown = EVERYONE
    state.blinking_cells = state.setup.blinking_cells


def begin(state: State, switches: int) -> None:
    state.phase = GET_READY
    draw_maze(state)
    set_up_life(state)
    if state.attract:
        texts.show_game_over(state.memory)
    else:
        texts.show_ready(state.memory)
    state.restart_label_counter(state.frame + _REDRAW_FRAMES)
    state.wait(20, _erase_ready)


def _erase_ready(state: State, switches: int) -> None:
    if not state.attract:
        texts.erase_ready(state.memory)
    state.next_frame(begin_play)


def begin_play(state: State, switches: int) -> None:
    """The frame that runs this step is also the first frame of play."""
    state.phase = PLAY
    state.life.began = state.frame


STEPS: Final[list[Step]] = [begin, _erase_ready, begin_play]
