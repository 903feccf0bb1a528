"""What the report of a failed test says of its games: a picture, and the command to watch."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from traceback import walk_tb
from typing import Any, Final, NamedTuple

import pytest

from cabinet.board import Board
from cabinet.game import Game
from cabinet.replay import Replay
from cabinet.testing.golden import GoldenTraceError, file_stem
from cabinet.testing.text_picture import text_picture

_MOST_SHOWN: Final = 3


class Stager:
    """`Game.stage`, remembering its games, since a test may keep only their boards."""

    def __init__(self) -> None:
        self.games: list[Game] = []

    def __call__(self, *args: Any, **kwargs: Any) -> Game:
        __tracebackhide__ = True
        self.games.append(Game.stage(*args, **kwargs))
        return self.games[-1]


class _Moment(NamedTuple):
    name: str
    board: Board
    replay: Replay | None
    """One that passes through the board, if there is any."""


def sections(item: pytest.Item, error: BaseException) -> Iterator[tuple[str, str]]:
    """Titles and texts: each game's picture, and then its command."""
    for number, (name, board, replay) in enumerate(islice(_moments(error), _MOST_SHOWN), 1):
        when = f"as frame {board.frame - 1} ends" if board.frame else "before its first frame"
        yield f"Cabinet: {name}, {when}", text_picture(board)
        if replay is not None:
            path = _save(item.config, replay, f"{file_stem(item.nodeid)}.{number}.replay")
            command = _watch_command(item.config, path, board.frame)
            yield "To open this moment in the window", command


def _moments(error: BaseException) -> Iterator[_Moment]:
    if isinstance(error, GoldenTraceError):
        board = Game.from_replay(error.replay, error.frame + 1).board
        yield _Moment("the game", board, error.replay)
        return
    # Where a game has several names, the first one that the user wrote is shown.
    variables = sorted(_variables(error), key=lambda variable: not variable[0])
    # `type`, since `isinstance` would evaluate any lazy proxy among the variables.
    games = [(name, value) for name, value in variables if issubclass(type(value), Game)]
    for _, value in variables:
        if type(value) is Stager:
            games += [("a staged game", game) for game in reversed(value.games)]
    moments: dict[int, _Moment] = {}
    for name, game in games:
        recorded = len(game.replay) == game.board.frame
        moment = _Moment(name or "the game", game.board, game.replay)
        moments.setdefault(id(game.board), moment if recorded else moment._replace(replay=None))
    for name, value in variables:
        if type(value) is Board:
            moments.setdefault(id(value), _Moment(name or "the board", value, None))
    yield from moments.values()


def _variables(error: BaseException) -> Iterator[tuple[str, Any]]:
    """Those of the test and all that it called, except an object whose constructor failed.

    The name is empty for `self`, and for one of the variables that pytest adds to an assertion.
    """
    for frame, _ in walk_tb(error.__traceback__):
        for name, value in frame.f_locals.items():
            if (frame.f_code.co_name, name) != ("__init__", "self"):
                yield name if name.isidentifier() and name != "self" else "", value


def _save(config: pytest.Config, replay: Replay, name: str) -> Path:
    cache = getattr(config, "cache", None)
    folder = cache.mkdir("cabinet") if cache else Path(tempfile.mkdtemp(prefix="cabinet-"))
    replay.save(folder / name)
    return folder / name


def _watch_command(config: pytest.Config, path: Path, frames: int) -> str:
    here = config.invocation_params.dir
    words = ["cabinet", "watch", str(path.relative_to(here) if here in path.parents else path)]
    if frames:
        words += ["--frame", str(frames - 1)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
