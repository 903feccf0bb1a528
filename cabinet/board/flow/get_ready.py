"""The start screen, a game's opening, and the READY! before each later life and level."""

from typing import Final

from cabinet.board.flow import texts
from cabinet.board.hardware import screen
from cabinet.board.hardware.switches import START1_BIT, START2_BIT
from cabinet.board.rules.bottom_rows import apply, fruit_counter, life_icons
from cabinet.board.rules.state import EVERYONE, GET_READY, NOBODY, PLAY, START_SCREEN, State, Step

_REDRAW_FRAMES: Final = 2
"""The original takes this long to draw the maze, and only then resets what a life keeps."""


def leave_attract(state: State) -> None:
    state.attract = False
    state.phase = START_SCREEN
    state.sounds.stop_play_effects()
    state.sounds.stop_tune()
    texts.show_credits(state.memory, state.coins)
    state.next_frame(_draw_start_screen)


def _draw_start_screen(state: State, switches: int) -> None:
    state.clear_maze()
    texts.show_start_screen(state.memory, state.setup.settings.bonus)
    texts.show_players(state.memory, state.coins)
    texts.show_credits(state.memory, state.coins)
    state.next_frame(_await_start)


def _await_start(state: State, switches: int) -> None:
    coins = state.coins
    texts.show_players(state.memory, coins)
    if switches & START2_BIT and coins.spend(2):
        _start(state, True)
    elif switches & START1_BIT and coins.spend(1):
        _start(state, False)
    texts.show_credits(state.memory, coins)


def _start(state: State, two_players: bool) -> None:
    state.two_players = two_players
    state.other_label_dark = False
    state.sounds.start_tune("opening", state.frame)
    state.next_frame(_begin_game)


def starting(state: State) -> bool:
    """Whether start has just been pressed, so that the next frame begins a game."""
    return state.next_step is _begin_game


def _new_players(state: State) -> None:
    setup = state.setup
    lives, level = setup.settings.lives, setup.settings.level
    state.turn = 0
    state.player = setup.new_player(lives, level)
    state.other = setup.new_player(lives if state.two_players else 0, level)
    state.scores_shown = 2 if state.two_players else 1
    state.life = setup.new_life(state.player)


def _begin_game(state: State, switches: int) -> None:
    """The original starts every game on level 1, so another level's fruit comes only later."""
    state.phase = GET_READY
    _new_players(state)
    draw_maze(state)
    texts.show_player(state.memory, state.turn)
    texts.show_ready(state.memory)
    apply(state.memory, fruit_counter(0) + life_icons(state.player.lives))
    state.shown = NOBODY
    state.wait(23, _take_life_icon)


def _take_life_icon(state: State, switches: int) -> None:
    apply(state.memory, life_icons(state.player.lives - 1))
    state.next_step = _show_actors
    state.next_step_at = state.frame + 2


def _show_actors(state: State, switches: int) -> None:
    """PLAYER ONE goes. On level 256, the fruit counter then draws over part of READY!."""
    draw_maze(state)
    texts.show_ready(state.memory)
    set_up_life(state)
    state.restart_label_counter(state.frame)
    state.wait(20, begin_first_life)


def begin_first_life(state: State, switches: int) -> None:
    texts.erase_ready(state.memory)
    begin_play(state, switches)


def play_is_due(state: State) -> bool:
    """Whether the next frame is a game's first frame of play."""
    return state.next_step is begin_first_life and state.frame >= state.next_step_at


def skip_to_play(state: State, two_players: bool) -> None:
    """Begin play at power-on, with no opening, as the stagings in replays of version 3 do."""
    state.two_players = two_players
    _new_players(state)
    _show_actors(state, 0)
    begin_first_life(state, 0)
    state.life.began = state.frame - 1
    state.restart_label_counter(state.frame - 2)


def draw_maze(state: State) -> None:
    """Draw the maze with the dots of the player whose turn it is."""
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


STEPS: Final[list[Step]] = [
    _draw_start_screen,
    _await_start,
    _begin_game,
    _take_life_icon,
    _show_actors,
    begin_first_life,
    begin,
    _erase_ready,
    begin_play,
]
