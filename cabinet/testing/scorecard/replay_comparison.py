"""Comparing a clone's log with a replay, frame by frame, as far as the first difference."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from cabinet.board import Board, Look, Phase
from cabinet.formats.clone_log import CloneLog
from cabinet.formats.trace_csv import WORD
from cabinet.replay import Replay
from cabinet.testing.scorecard.report import Parting

_LOOKS: Final = {Look.NORMAL: "normal", Look.BLUE: "blue", Look.WHITE: "blue"}

_Values = dict[str, tuple[Any, ...]]
"""By column, the board's own value, and then any other that a faithful clone might write."""


def find_offset(log: CloneLog, replay: Replay, first_move: int) -> int | None:
    """The number to add to the log's frame numbers, or None if the replay has no play.

    A log may count from power-on or from play, and may begin with play or with a wait before it.
    `first_move` is the frame on which the log's first life begins.
    """
    play = next((board.frame - 1 for board in _boards(replay) if _in_play(board)), None)
    if play is None or abs(first_move - play) <= 2:
        return None if play is None else 0
    guesses = [play - frame + n for frame in (first_move, log.frames[0], 0) for n in (0, -1, 1)]
    offsets = dict.fromkeys([*guesses, 0])
    return max(offsets, key=lambda offset: compare(log, replay, offset, 0, 0, partial=True)[0])


def compare(
    log: CloneLog, replay: Replay, offset: int, pixels: int, frames: int, partial: bool
) -> tuple[int, Parting | None]:
    """The number of frames that match, and the first difference. Only play is compared."""
    reach = frames + 2 * pixels
    boards = _boards(replay)
    recent: deque[tuple[int, _Values]] = deque(maxlen=2 * reach + 1)
    played, compared = -1, 0
    first, stop = (bisect_left(log.frames, end - offset) for end in (0, len(replay)))
    for row in range(first, stop):
        frame = log.frames[row] + offset
        for board in islice(boards, frame + reach - played):
            played += 1
            if played >= frame - reach:
                recent.append((played, _values(board) if _in_play(board) else {}))
        ours = dict(recent)[frame]
        for name, cells in log.columns.items() if ours else ():
            limit = frames if name.endswith(("_x", "_y")) else reach
            nearby = (values for n, values in recent if abs(n - frame) <= limit and values)
            if not any(_is_near(name, cells[row], values, pixels) for values in nearby):
                cell = f"{cells[row]:g}" if isinstance(cells[row], float) else cells[row]
                detail = f"{name} is {cell} in the clone, and {ours[name][0]} on the board."
                return compared, Parting(frame, log.lines[row], detail)
        compared += bool(ours)
    last = log.frames[-1] + offset
    spacing = last - offset - log.frames[-2] if len(log.frames) >= 3 else 1
    for board in () if partial else boards:
        if board.steerable and board.frame - 1 >= last + spacing:
            detail = "the log has ended, but the replay is still being played."
            return compared, Parting(board.frame - 1, log.lines[-1], detail)
    return compared, None


def _boards(replay: Replay) -> Iterator[Board]:
    """Play a replay, and yield the same board after each frame."""
    board = Board(replay.settings)
    for switches in replay:
        board.step(switches)
        yield board


def _in_play(board: Board) -> bool:
    return board.phase is Phase.PLAY and board.in_game and not board.dying


def _is_near(name: str, cell: Any, ours: _Values, pixels: int) -> bool:
    """Whether a cell matches the board. The board has whole pixels, so a fraction is ignored."""
    if cell is None or name not in ours:
        return True
    if not name.endswith(("_x", "_y")):
        return cell in ours[name]
    off_screen = not 0 <= ours[name[:-1] + "x"][0] < 224
    return off_screen or bool(abs(cell - ours[name][0]) < pixels + 1)


def _values(board: Board) -> _Values:
    pacman = board.pacman
    found: _Values = {
        "player": (board.player,),
        "level": (board.level,),
        "lives": (board.lives,),
        "score": (board.score, board.points),
        "dots": (board.dots_eaten, board.dots_left),
        "fruit": (int(board.fruit is not None),),
        "pacman_x": (pacman.x,),
        "pacman_y": (pacman.y,),
        "pacman_dir": (WORD[pacman.facing], WORD[pacman.heading]),
    }
    eating = board.eating_ghost
    for ghost in board.ghosts:
        name = ghost.name
        found[f"{name}_x"] = (ghost.x,)
        found[f"{name}_y"] = (ghost.y,)
        found[f"{name}_dir"] = (WORD[ghost.next_heading], WORD[ghost.heading])
        # A ghost's look lags a little behind its state.
        state = "eyes" if ghost.eyes else "blue" if ghost.blue else "normal"
        look = _LOOKS.get(ghost.look, "eyes")
        found[f"{name}_look"] = (look, state, "eyes") if eating else (look, state)
    return found
