"""Flags and argument types that several commands share."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, TypeAlias, TypeVar

from cabinet.board import Parameter, Rules, Settings, WholeNumber
from cabinet.formats.files import InputError
from cabinet.replay import Replay

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
_Opened = TypeVar("_Opened")


def argument_type(parameter: Parameter) -> Callable[[str], Any]:
    """A parameter as the `type` of an argparse flag."""

    def parse(word: str) -> Any:
        try:
            return parameter.parse(word)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error).strip()) from None

    return parse


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argument type for a whole number within these bounds. argparse names the flag."""
    return argument_type(WholeNumber(least, most).named(""))


positive_int: Final = whole_number(1)
frame_number: Final = whole_number(0)


def pilot_name(word: str) -> str:
    """An argument type for a built-in pilot or `module:name`, which it imports now."""
    from cabinet.pilot import check_pilot

    try:
        return check_pilot(word)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_replay_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "replay",
        metavar="REPLAY",
        help="a replay, a MAME recording (.inp or .zip), `last` for the game that you played last, "
        "or `best` for the solver's best game",
    )


def named_replay(word: str, open_file: Callable[[str], _Opened]) -> Replay | _Opened:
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


def cores() -> int:
    """How many cores this process may use, which is the default for `--jobs`."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def add_settings_flags(parser: argparse.ArgumentParser) -> None:
    """Add a flag for each setting and rule. One that is not given leaves no attribute."""
    group = parser.add_argument_group("settings")
    for name, setting in Settings.parameters.items():
        _add_flag(group, setting, name, f"factory: {setting.spell(setting.default)}")
    group.add_argument(
        "--maze",
        action=_MazeFlag,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="a maze file, or a style and seed such as tunnels-7 (factory: arcade)",
    )
    group = parser.add_argument_group(
        "rules", "Departures from the arcade. A game by other rules has its own high score."
    )
    for name, rule in Rules.parameters.items():
        usual = "by level" if rule.default is None else rule.spell(rule.default).replace(" ", ",")
        _add_flag(group, rule, f"rule_{name}", f"arcade: {usual}")


def _add_flag(group: argparse._ArgumentGroup, parameter: Parameter, dest: str, usual: str) -> None:
    options: dict[str, Any] = {"type": argument_type(parameter), "metavar": parameter.placeholder}
    if isinstance(parameter.default, bool):
        options = {"action": argparse.BooleanOptionalAction}
    group.add_argument(
        f"--{parameter.name.replace('_', '-')}",
        dest=dest,
        default=argparse.SUPPRESS,
        help=f"{parameter.help} ({usual})",
        **options,
    )


def settings_from(args: argparse.Namespace, base: Settings | None = None) -> Settings:
    """`base`, or the factory's settings, changed by the flags that were given."""
    given = vars(args)
    settings = {name: given[name] for name in (*Settings.parameters, "maze") if name in given}
    rules = {name: given[f"rule_{name}"] for name in Rules.parameters if f"rule_{name}" in given}
    base = base or Settings()
    return replace(base, **settings, rules=replace(base.rules, **rules))


class _MazeFlag(argparse.Action):
    """Sets `maze`, and `generated_maze` to its style and seed if it was named by those."""

    def __call__(
        self, _: Any, args: argparse.Namespace, word: Any, flag: str | None = None
    ) -> None:
        from cabinet.mazes import MazeError
        from cabinet.mazes.names import find, style_and_seed

        try:
            args.maze, args.generated_maze = find(word), style_and_seed(word)
        except MazeError as error:
            raise argparse.ArgumentError(self, str(error)) from None
