"""What a host should show and play that the rules never read: scores, blinking and the siren."""

from bisect import bisect_right
from typing import Final

from cabinet.board.flow.roll_call import ENERGIZERS
from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import address
from cabinet.board.hardware.screen import WHITE, write
from cabinet.board.hardware.sound import Voice
from cabinet.board.rules.state import (
    CLEARED,
    DYING,
    GAME_OVER,
    PARADE,
    PLAY,
    START_SCREEN,
    State,
)
from cabinet.board.rules.tables import ARCADE_DOTS

_SIRENS_FROM: Final[tuple[int, ...]] = (0, 116, 180, 212, 228)
_PARADE_ENERGIZERS: Final = tuple([address(col, row) for col, row in ENERGIZERS])


def _write_scores(state: State, memory: bytearray, blinking: bool, high_score: int) -> None:
    playing = not state.attract and START_SCREEN < state.phase != GAME_OVER
    dark = state.turn if blinking and playing and state.frame & 16 else -1
    for turn, label_col, score_col in ((0, 3, 1), (1, 22, 20)):
        if turn == 0 or state.two_players:
            player = state.player if turn == state.turn else state.other
            write(memory, score_col, 1, f"{player.score:02}".rjust(6), WHITE)
        if turn != dark and (turn == 0 or state.two_players or not playing):
            write(memory, label_col, 0, f"{turn + 1}UP", WHITE)
    write(memory, 9, 0, "HIGH SCORE", WHITE)
    if high_score:
        write(memory, 11, 1, str(high_score).rjust(6), WHITE)
    if not playing:
        credits = "FREE PLAY" if state.coins.free else f"CREDIT {state.coins.credits:2}"
        write(memory, 2, 35, credits, WHITE)


def displayed(state: State, blinking: bool, high_score: int | None = None) -> bytearray:
    """The screen's 2,048 bytes as they are seen. Without `blinking`, nothing flashes."""
    memory = state.memory[: screen.SIZE]
    _write_scores(state, memory, blinking, state.high_score if high_score is None else high_score)
    if not blinking:
        if state.phase == CLEARED and memory[screen.MAZE_START + screen.COLOURS] == screen.FLASH:
            screen.paint_maze(memory, screen.MAZE)
    elif state.phase in (PLAY, PARADE) and (state.frame - 1 - state.life.began) // 10 & 1:
        in_maze = state.phase == PLAY
        for cell in state.setup.layout.energizer_cells if in_maze else _PARADE_ENERGIZERS:
            if memory[cell] == screen.ENERGIZER:
                memory[cell + screen.COLOURS] = 0
    return memory


def voices(state: State) -> tuple[Voice | None, Voice | None, Voice | None]:
    """On the second voice, eyes sound over fright, and fright over the siren."""
    life, frame = state.life, state.frame - 1
    background: Voice | None = None
    if state.phase == PLAY and life.pause != DYING:
        eaten = state.player.progress.eaten * ARCADE_DOTS // max(state.setup.layout.dot_total, 1)
        siren = f"siren-{bisect_right(_SIRENS_FROM, eaten)}"
        sound = "eyes" if life.eyes else "fright" if life.fright else siren
        background = Voice(sound, frame - life.began)
    return state.sounds.voices(frame, background, state.attract)
