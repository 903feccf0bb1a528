"""`cabinet play`: the game, in a window."""

import argparse

from cabinet.cli.options import Subparsers, add_settings_flags, settings_from
from cabinet.cli.output import check_writable
from cabinet.cli.pilot_option import pilot_name
from cabinet.cli.window_options import add_record_flag, add_xray_flag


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


def run(args: argparse.Namespace) -> int:
    if args.record is not None:
        check_writable(args.record)

    from cabinet.frontend.launch import Launch
    from cabinet.host import window

    window.play(
        Launch(
            lambda stored: settings_from(args, stored),
            dealt_maze=getattr(args, "dealt_maze", None),
            xray=args.xray,
            pilot=args.autopilot,
            record=args.record,
            is_kiosk=args.kiosk,
        )
    )
    return 0
