"""The argument that names a replay to show."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cabinet.replay import Replay

Opened = TypeVar("Opened")


def add_replay_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "replay",
        metavar="REPLAY",
        help="a replay, a MAME recording (.inp), or `best` for the solver's best game",
    )


def named_replay(word: str, open_file: Callable[[str], Opened]) -> Replay | Opened:
    """A file that is called `best` comes before the shipped game."""
    if word == "best" and not Path(word).is_file():
        from cabinet.pilot import best_game

        return best_game()
    return open_file(word)
