"""Flags and argument types that several commands share."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Final, TypeAlias

from cabinet.board import ARCADE_RULES, CHOICES, Settings, parse_setting, setting_word
from cabinet.formats.files import quoted
from cabinet.formats.rules_text import RULE_NAMES, parse_rule, rule_word

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

_SETTINGS_HELP: Final = {
    "level": "the level to start on, 1 to 256",
    "lives": "lives a game",
    "bonus": "the score that earns an extra life",
    "difficulty": "hard gets faster sooner",
    "coinage": "coins/credits",
}
# Each rule's placeholder and meaning. A rule that is true or false takes no value.
_RULES_HELP: Final = {
    "ghosts": ("N", "how many ghosts play, 0 to 4"),
    "characters": ("A,B", "whose targets they take: blinky, pinky, inky, clyde or random"),
    "seed": ("N", "decides the turns of a random ghost"),
    "ghost_speed": ("PERCENT", "25 to 150, of the level's own speed"),
    "pacman_speed": ("PERCENT", "25 to 150, of the level's own speed"),
    "fright_seconds": ("SECONDS", "how long ghosts stay blue, on every level"),
    "scatter_seconds": ("SECONDS", "how long each scatter wave lasts"),
    "up_bug": ("", "Pinky and Inky aim to the left as well when Pac-Man heads up"),
    "speed_up": ("", "Pac-Man moves as on a board with the speed-up chip"),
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
    """Add a flag for each setting and rule. One that is not given leaves no attribute."""
    factory = Settings()
    group = parser.add_argument_group("settings")
    for name, meaning in _SETTINGS_HELP.items():
        group.add_argument(
            f"--{name}",
            type=partial(_parsed, parse_setting, name),
            default=argparse.SUPPRESS,
            metavar="N" if name == "level" else "|".join(map(setting_word, CHOICES[name])),
            help=f"{meaning} (factory: {setting_word(getattr(factory, name))})",
        )
    group.add_argument(
        "--maze",
        action=_MazeFlag,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="a maze file, or a style and seed such as tunnels-7 (factory: arcade)",
    )
    _add_rule_flags(parser)


def _add_rule_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "rules", "Departures from the arcade. A game by other rules has its own high score."
    )
    for name in RULE_NAMES:
        metavar, meaning = _RULES_HELP[name]
        arcade = getattr(ARCADE_RULES, name)
        options: dict[str, Any] = {"type": partial(_parsed, parse_rule, name), "metavar": metavar}
        if isinstance(arcade, bool):
            options = {"action": argparse.BooleanOptionalAction}
        usual = "by level" if arcade is None else rule_word(arcade).replace(" ", ",")
        group.add_argument(
            f"--{name.replace('_', '-')}",
            dest=f"rule_{name}",
            default=argparse.SUPPRESS,
            help=f"{meaning} (arcade: {usual})",
            **options,
        )


def settings_from(args: argparse.Namespace, base: Settings | None = None) -> Settings:
    """`base`, or the factory's settings, changed by the flags that were given."""
    given = {name: getattr(args, name) for name in (*CHOICES, "maze") if hasattr(args, name)}
    rules = {n: getattr(args, f"rule_{n}") for n in RULE_NAMES if hasattr(args, f"rule_{n}")}
    base = base or Settings()
    return replace(base, **given, rules=replace(base.rules, **rules))


def _parsed(parse: Callable[[str, str], object], name: str, word: str) -> object:
    try:
        return parse(name, word)
    except ValueError as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None


class _MazeFlag(argparse.Action):
    """Sets `maze`, and `dealt_maze` to its style and seed if it was named by those."""

    def __call__(
        self, _: Any, args: argparse.Namespace, word: Any, flag: str | None = None
    ) -> None:
        from cabinet.mazes import MazeError
        from cabinet.mazes.names import find, style_and_seed

        try:
            args.maze, args.dealt_maze = find(word), style_and_seed(word)
        except MazeError as fault:
            raise argparse.ArgumentError(self, str(fault)) from None
