"""`cabinet play`: the game, in a window."""

import argparse
from typing import TYPE_CHECKING

from cabinet.cli.options import Subparsers, add_settings_flags, settings_from
from cabinet.cli.window_options import add_record_flag, add_xray_flag, check_writable
from cabinet.formats.files import quoted

if TYPE_CHECKING:
    from cabinet.host.app import App


def _pilot(word: str) -> str:
    from cabinet.pilot import PILOTS

    if word.lower() not in PILOTS:
        raise argparse.ArgumentTypeError(f"must be {', '.join(PILOTS)}, not {quoted(word)}")
    return word.lower()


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
        type=_pilot,
        metavar="NAME",
        help="let a pilot play: search, or greedy or random",
    )


def run(args: argparse.Namespace) -> int:
    if args.record is not None:
        check_writable(args.record)

    from cabinet.host import window

    def prepare(app: "App") -> None:
        app.show_xray(args.xray)
        app.set_pilot(args.autopilot)

    window.play(lambda stored: settings_from(args, stored), prepare, args.record)
    return 0
