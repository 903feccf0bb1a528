"""This board's side of the comparison: the replay, played frame by frame."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from cabinet.board import GHOST_NAMES, Board, Look, Phase, Settings
from cabinet.formats.trace_csv import WORD
from cabinet.replay import Replay

ACTORS: Final = ("pacman", *GHOST_NAMES)

_DEATH_FRAMES: Final = 30
"""How much of a death is compared: enough to see that play has stopped."""
_LOOKS: Final = {Look.NORMAL: "normal", Look.BLUE: "blue", Look.WHITE: "blue"}


class Moment(NamedTuple):
    """The board as a frame ends."""

    frame: int
    compared: bool
    """Only play is compared: what a clone does between lives is its own affair."""
    values: dict[str, tuple[Any, ...]]
    """By column, the board's own value, and then any other that a faithful clone might write."""


def title(actor: str) -> str:
    return "Pac-Man" if actor == "pacman" else actor.title()


def boards(replay: Replay, settings: Settings) -> Iterator[Board]:
    """One board, given again after each frame."""
    board = Board(settings)
    for switches in replay:
        board.step(switches)
        yield board


def in_play(board: Board) -> bool:
    return board.phase is Phase.PLAY and board.in_game


def first_frame_of_play(replay: Replay) -> int | None:
    return next((b.frame - 1 for b in boards(replay, replay.settings) if in_play(b)), None)


def values(board: Board) -> dict[str, tuple[Any, ...]]:
    pacman = board.pacman
    found: dict[str, tuple[Any, ...]] = {
        "player": (board.player,),
        "level": (board.level,),
        "lives": (board.lives,),
        "score": (board.score, board.points),
        "dots": (board.dots_eaten,),
        "fruit": (int(board.fruit is not None),),
        "pacman_x": (pacman.x,),
        "pacman_y": (pacman.y,),
        "pacman_dir": (WORD[pacman.facing], WORD[pacman.heading]),
    }
    eating = board.eating_ghost
    for name, ghost in zip(GHOST_NAMES, board.ghosts, strict=False):
        found[f"{name}_x"] = (ghost.x,)
        found[f"{name}_y"] = (ghost.y,)
        found[f"{name}_dir"] = (WORD[ghost.next_heading], WORD[ghost.heading])
        # A ghost's look lags a little behind its state.
        state = "eyes" if ghost.eyes else "blue" if ghost.blue else "normal"
        look = _LOOKS.get(ghost.look, "eyes")
        found[f"{name}_look"] = (look, state, "eyes") if eating else (look, state)
    return found


class Reference:
    """Plays forwards only, and looks at the board only on the frames that are asked for."""

    def __init__(self, replay: Replay, settings: Settings, reach: int) -> None:
        self._boards = boards(replay, settings)
        self._reach = reach
        self._played = -1
        self._dying = 0
        self._recent: deque[Moment] = deque(maxlen=2 * reach + 1)

    def around(self, frame: int) -> tuple[Moment, deque[Moment]]:
        """A frame of the replay, and all that are within reach of it."""
        recent = self._recent
        while self._played < frame + self._reach and (board := next(self._boards, None)):
            self._played += 1
            self._dying = self._dying + 1 if board.dying else 0
            if self._played >= frame - self._reach:
                compared = in_play(board) and self._dying <= _DEATH_FRAMES
                recent.append(Moment(self._played, compared, values(board)))
        while recent[0].frame < frame - self._reach:
            recent.popleft()
        return recent[frame - recent[0].frame], recent
