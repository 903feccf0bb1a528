"""The lessons of `lessons.toml`. Each step is a caption beside a real board."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple

from cabinet.board import Board, Switch, Tile
from cabinet.replay import Replay

_FILE: Final = Path(__file__).with_name("lessons.toml")


class LessonStep(NamedTuple):
    words: str
    board: Board
    """At the start of the step. Copy it before stepping it."""
    inputs: tuple[Switch, ...]
    """What is shown. In a step with a goal, they are one way to reach it."""
    route: list[Tile]
    final_board: Board
    xray: str | None = None
    goal: str | None = None
    """`ring`, `time` or `ghost`, if the pupil steers."""
    icons: int | None = None
    """If set, the step shows level 256's fruit counter draw up to this many icons."""

    def is_won(self, board: Board) -> bool:
        if self.goal == "ring":
            return board.pacman_tile == self.route[-1]
        return board.eating_ghost if self.goal == "ghost" else board.frame >= self.final_board.frame


class Lesson(NamedTuple):
    title: str
    help: str
    steps: list[dict[str, Any]]
    theme: str | None = None
    """That of the puzzles with which it ends."""

    def staged_steps(self) -> list[LessonStep]:
        """A step without a replay stays on the board with which the one before it ended."""
        staged, board = [], Board()
        for step in map(dict, self.steps):
            inputs: tuple[Switch, ...] = ()
            if "replay" in step:
                replay, start = Replay.parse(step.pop("replay")), step.pop("start", 0)
                board, inputs = Board(replay.settings), tuple(replay.frames(start))
                for switches in replay.frames(0, start):
                    board.step(switches)
            first, board, route = board, board.copy(), [board.pacman_tile]
            for switches in inputs:
                board.step(switches)
                route.append(board.pacman_tile)
            staged.append(
                LessonStep(board=first, inputs=inputs, route=route, final_board=board, **step)
            )
        return staged


@cache
def lessons() -> list[Lesson]:
    return [Lesson(**each) for each in tomllib.loads(_FILE.read_text("utf-8"))["lessons"]]
