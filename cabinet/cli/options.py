"""Flags and argument types that several commands share."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final, TypeAlias

from cabinet.board.config.maze import ARCADE_MAZE, Maze
from cabinet.board.config.settings import CHOICES, Settings, parse_setting, setting_word
from cabinet.formats.files import quoted

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_SETTINGS_HELP: Final = {
    "level": "the level to start on, 1 to 256",
    "lives": "lives a game",
    "bonus": "the score that earns an extra life",
    "difficulty": "hard gets faster sooner",
    "coinage": "coins/credits",
}


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argument type for a whole number within these bounds."""
    bounds = f", {least} or more" if most is None else f" from {least} to {most}"

    def parse(word: str) -> int:
        refusal = argparse.ArgumentTypeError(f"must be a whole number{bounds}, not {quoted(word)}")
        try:
            number = int(word)
        except ValueError:
            raise refusal from None
        if number < least or (most is not None and number > most):
            raise refusal
        return number

    return parse


positive_int: Final = whole_number(1)
frame_number: Final = whole_number(0)


def cores() -> int:
    """How many this process may use, which is the default for `--jobs`."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def add_settings_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each setting. One that is not given leaves no attribute on the arguments."""
    factory = Settings()
    group = parser.add_argument_group("settings")
    for name, meaning in _SETTINGS_HELP.items():
        group.add_argument(
            f"--{name}",
            type=partial(_setting, name),
            default=argparse.SUPPRESS,
            metavar="N" if name == "level" else "|".join(map(setting_word, CHOICES[name])),
            help=f"{meaning} (factory: {setting_word(getattr(factory, name))})",
        )
    group.add_argument(
        "--maze",
        type=_maze,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="a maze file, as `cabinet maze new` writes (factory: arcade)",
    )


def settings_from(args: argparse.Namespace, base: Settings | None = None) -> Settings:
    """`base`, or the factory's settings, changed by the flags that were given."""
    given = {name: getattr(args, name) for name in (*CHOICES, "maze") if hasattr(args, name)}
    return replace(base or Settings(), **given)


def _setting(name: str, word: str) -> object:
    try:
        return parse_setting(name, word)
    except ValueError as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None


def _maze(word: str) -> Maze:
    from cabinet.mazes import MazeError, load

    if word.lower() == "arcade" and not Path(word).is_file():
        return ARCADE_MAZE
    try:
        return load(word)
    except MazeError as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None
