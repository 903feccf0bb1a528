"""Around the game: attract mode, the start screen, and what follows a death or a cleared level.

Each step is the work of one frame, and names the step that follows it and when.
"""

from typing import Final

from cabinet.board.flow import roll_call, scenes
from cabinet.board.hardware import screen
from cabinet.board.hardware.switches import START1_BIT, START2_BIT
from cabinet.board.rules import play
from cabinet.board.rules.fruit_counter import apply, fruit_counter, life_icons
from cabinet.board.rules.state import (
    CLEARED,
    EVERYONE,
    GAME_OVER,
    GET_READY,
    INTERMISSION,
    LIFE_LOST,
    NOBODY,
    PACMAN_ALONE,
    PARADE,
    PLAY,
    ROLL_CALL,
    START_SCREEN,
    Progress,
    State,
)

_PARADE_ROW: Final = 21
_INTERMISSION_ROW: Final = 20
_FLASHES: Final = 8
_AFTER_READY: Final = 0x90


# Attract mode


def power_on(state: State, switches: int) -> None:
    state.next_frame(_enter_attract)


def _enter_attract(state: State, switches: int) -> None:
    """From the next frame on, a credit ends whatever is showing."""
    state.attract = True
    state.next_frame(_begin_roll_call)


def _begin_roll_call(state: State, switches: int) -> None:
    state.phase = ROLL_CALL
    state.clear_screen()
    _seat_demo_player(state)
    state.stage = 0
    _roll_call(state, switches)


def _seat_demo_player(state: State) -> None:
    """One life on level 1. The last game's scores stay on show."""
    if state.turn:
        _pass_turn(state)
    last = state.player
    state.player = state.setup.new_player(1, 1)
    state.player.score, state.player.points = last.score, last.points


def _roll_call(state: State, switches: int) -> None:
    roll_call.show_item(state.memory, state.stage)
    ticks = roll_call.WAITS[state.stage]
    state.stage += 1
    state.wait(ticks, _roll_call if state.stage < len(roll_call.WAITS) else _begin_parade)


def _begin_parade(state: State, switches: int) -> None:
    state.phase = PARADE
    scenes.set_stage(state, _PARADE_ROW)
    state.then = _parade
    _parade(state, switches)


def _parade(state: State, switches: int) -> None:
    if scenes.perform(state, scenes.PARADE_STAGES):
        state.then = _begin_demo
        state.wake = state.frame + 3


def _begin_demo(state: State, switches: int) -> None:
    _seat_demo_player(state)
    _get_ready(state, switches)


# Starting a game


def leave_attract(state: State) -> None:
    state.attract = False
    state.phase = START_SCREEN
    state.shown = NOBODY
    state.sounds.stop()
    state.next_frame(_draw_start_screen)


def _draw_start_screen(state: State, switches: int) -> None:
    state.clear_screen()
    roll_call.show_start_screen(state.memory, state.setup.settings.bonus)
    roll_call.show_players(state.memory, state.coins.free or state.coins.credits > 1)
    state.next_frame(_await_start)


def _await_start(state: State, switches: int) -> None:
    coins = state.coins
    roll_call.show_players(state.memory, coins.free or coins.credits > 1)
    if switches & START2_BIT and coins.spend(2):
        state.two_players = True
    elif switches & START1_BIT and coins.spend(1):
        state.two_players = False
    else:
        return
    state.sounds.start_tune("opening", state.frame)
    state.next_frame(_begin_game)


def starting(state: State) -> bool:
    """Whether start has just been pressed, so that the next frame begins a game."""
    return state.then is _begin_game


def _begin_game(state: State, switches: int) -> None:
    setup = state.setup
    lives, level = setup.settings.lives, setup.settings.level
    state.phase = GET_READY
    state.turn = 0
    state.player = setup.new_player(lives, level)
    state.other = setup.new_player(lives if state.two_players else 0, level)
    _set_up_life(state)
    state.shown = NOBODY
    apply(state.memory, life_icons(lives))
    _name_player(state)
    state.wait(23, _take_life_icon)


def _take_life_icon(state: State, switches: int) -> None:
    apply(state.memory, life_icons(state.player.lives - 1))
    state.then = _bring_on_actors
    state.wake = state.frame + 2


def _bring_on_actors(state: State, switches: int) -> None:
    _set_up_life(state)
    state.wait(20, _begin_first_life)


def _begin_first_life(state: State, switches: int) -> None:
    _erase_ready(state)
    _begin_play(state, switches)


# Each life


def _name_player(state: State) -> None:
    screen.write(state.memory, 9, 14, "PLAYER TWO" if state.turn else "PLAYER ONE", screen.CYAN)


def _write_game_over(state: State) -> None:
    screen.write(state.memory, 9, 20, "GAME  OVER", screen.RED)


def _set_up_life(state: State) -> None:
    """The order matters on level 256: the fruit counter draws over the maze and its dots."""
    player, layout = state.player, state.setup.layout
    state.memory = memory = bytearray(layout.empty_maze)
    for index, cell in enumerate(layout.dot_cells):
        memory[cell] = player.progress.dots[index]
    apply(memory, fruit_counter(player.cleared & 255))
    apply(memory, life_icons(player.lives - 1))
    if state.attract:
        _write_game_over(state)
    else:
        screen.write(memory, 11, 20, "READY!", screen.YELLOW)
    state.life = state.setup.new_life(player)
    state.shown = EVERYONE


def _erase_ready(state: State) -> None:
    if not state.attract:
        screen.write(state.memory, 11, 20, "      ", _AFTER_READY)


def _get_ready(state: State, switches: int) -> None:
    state.phase = GET_READY
    _set_up_life(state)
    state.wait(20, _ready_goes)


def _ready_goes(state: State, switches: int) -> None:
    _erase_ready(state)
    state.next_frame(_begin_play)


def _begin_play(state: State, switches: int) -> None:
    state.phase = PLAY
    state.life.began = state.frame
    ending = play.frame(state, switches)
    if ending:
        end_play(state, ending)


def end_play(state: State, ending: int) -> None:
    if ending == play.DIED:
        state.phase = LIFE_LOST
        state.next_frame(_note_death)
        return
    state.phase = CLEARED
    state.stage = 0
    if ending == play.SKIPPED:
        for cell in state.setup.layout.dot_cells:
            state.memory[cell] = screen.EMPTY
        state.sounds.stop()
    state.next_frame(_flash if ending == play.SKIPPED else _stop_sound)


# After a death


def _note_death(state: State, switches: int) -> None:
    """The dots are read back from the screen, but only at the maze's own dot cells."""
    progress = state.player.progress
    progress.died_here = True
    tiles = [state.memory[cell] for cell in state.setup.layout.dot_cells]
    edible = (screen.DOT, screen.ENERGIZER)
    progress.dots = bytes([tile if tile in edible else screen.EMPTY for tile in tiles])
    state.shown = NOBODY
    if not state.player.lives and _other_can_play(state):
        _name_player(state)
        _write_game_over(state)
        state.wait(20, _choose_next_life)
    else:
        state.next_frame(_choose_next_life)


def _other_can_play(state: State) -> bool:
    return state.other.lives > 0 and not state.attract


def _pass_turn(state: State) -> None:
    state.player, state.other = state.other, state.player
    state.turn ^= 1


def _choose_next_life(state: State, switches: int) -> None:
    if _other_can_play(state):
        _pass_turn(state)
    if state.player.lives:
        state.next_frame(_get_ready)
    else:
        state.phase = GAME_OVER
        _write_game_over(state)
        state.wait(20, _enter_attract)


# After a cleared level


def _stop_sound(state: State, switches: int) -> None:
    state.sounds.stop()
    state.wait(20, _flash)


def _flash(state: State, switches: int) -> None:
    state.shown = PACMAN_ALONE
    screen.paint_maze(state.memory, screen.MAZE if state.stage & 1 else screen.FLASH)
    state.stage += 1
    state.wait(2, _flash if state.stage < _FLASHES else _clear_maze)


def _clear_maze(state: State, switches: int) -> None:
    state.clear_screen()
    state.wait(3, _maybe_intermission)


def _maybe_intermission(state: State, switches: int) -> None:
    if state.player.level() not in scenes.INTERMISSIONS:
        state.next_frame(_next_level)
        return
    state.phase = INTERMISSION
    scenes.set_stage(state, _INTERMISSION_ROW)
    state.sounds.start_tune("intermission", state.frame)
    state.then = _intermission
    _intermission(state, switches)


def _intermission(state: State, switches: int) -> None:
    if scenes.perform(state, scenes.INTERMISSIONS[state.player.level()]):
        state.then = _next_level


def _next_level(state: State, switches: int) -> None:
    state.phase = CLEARED
    state.shown = NOBODY
    state.sounds.stop()
    state.player.cleared += 1
    state.player.progress = Progress(state.setup.layout.dot_tiles)
    state.next_frame(_get_ready)
