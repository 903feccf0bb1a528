"""`cabinet play`: the game, in a window."""

import argparse
from pathlib import Path
from typing import Any

from cabinet.cli.options import Subparsers, add_settings_flags, settings_from
from cabinet.cli.output import check_writable
from cabinet.cli.pilot_option import pilot_name
from cabinet.cli.window_options import add_record_flag, add_xray_flag
from cabinet.formats import mame_inp
from cabinet.formats.files import InputError
from cabinet.frontend import options
from cabinet.frontend.options import Option


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "play",
        help="play in a window",
        description="Play in a window. Enter starts a game, the arrows steer, Esc opens the menu. "
        "A setting given here overrides the menu's for this run only.",
    )
    add_settings_flags(parser)
    add_record_flag(parser)
    add_xray_flag(parser)
    parser.add_argument(
        "--autopilot",
        nargs="?",
        const="search",
        type=pilot_name,
        metavar="NAME",
        help="let a pilot play: search, greedy, random, or your own as module:name",
    )
    parser.add_argument(
        "--kiosk",
        action="store_true",
        help="for visitors: fullscreen, and no menu but by holding Esc, or both start buttons, "
        "for five seconds",
    )
    group = parser.add_argument_group("options", "Each overrides the menu's for this run only.")
    for option in options.BY_NAME.values():
        _add_option_flag(group, option)


def _add_option_flag(group: argparse._ArgumentGroup, option: Option[Any]) -> None:
    kind: dict[str, Any] = {"type": int, "choices": option.values, "metavar": "N"}
    if isinstance(option.default, bool):
        kind = {"action": argparse.BooleanOptionalAction}
    group.add_argument(f"--{option.name.replace('_', '-')}", help=option.help, **kind)


def check_recording(path: Path) -> None:
    """Refuse a file that `--record` could not keep up to date."""
    if mame_inp.has_ending(path):
        raise InputError(path, None, "record a .replay, and then use `cabinet convert` for MAME")
    check_writable(path)


def run(args: argparse.Namespace) -> int:
    if args.record is not None:
        check_recording(args.record)

    from cabinet.frontend.launch import Launch
    from cabinet.host import window

    given = {option: getattr(args, name) for name, option in options.BY_NAME.items()}
    window.play(
        Launch(
            lambda stored: settings_from(args, stored),
            options={option: value for option, value in given.items() if value is not None},
            dealt_maze=getattr(args, "dealt_maze", None),
            xray=args.xray,
            pilot=args.autopilot,
            record=args.record,
            is_kiosk=args.kiosk,
        )
    )
    return 0
