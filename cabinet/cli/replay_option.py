"""The argument that names a replay to show."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cabinet.formats.files import InputError
from cabinet.replay import Replay

Opened = TypeVar("Opened")


def add_replay_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "replay",
        metavar="REPLAY",
        help="a replay, a MAME recording (.inp or .zip), `last` for the game that you played last, "
        "or `best` for the solver's best game",
    )


def named_replay(word: str, open_file: Callable[[str], Opened]) -> Replay | Opened:
    """The replay that the argument names. A file that is called `best` or `last` comes first."""
    if word == "best" and not Path(word).is_file():
        from cabinet.pilot import best_game

        return best_game()
    if word == "last" and not Path(word).is_file():
        from cabinet.frontend.saves.folder import home, latest_game

        if (path := latest_game()) is None:
            raise InputError(word, None, f"no game is saved in {home()} yet: play one first")
        word = str(path)
    return open_file(word)
