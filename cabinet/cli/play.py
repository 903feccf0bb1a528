"""Play in a window.

Enter starts a game, the arrows steer, Esc opens the menu. A setting given here overrides the menu's
for this run only.
"""

import argparse

from cabinet.cli.options import add_settings_flags, pilot_name, settings_from
from cabinet.cli.window_options import add_window_flags, play_in_window
from cabinet.frontend.launch import Launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_settings_flags(parser)
    parser.add_argument(
        "--autopilot",
        nargs="?",
        const="search",
        type=pilot_name,
        metavar="NAME",
        help="let a pilot play, in practice: search, greedy, random, or your own as module:name",
    )
    parser.add_argument(
        "--kiosk",
        action="store_true",
        help="for visitors: fullscreen, and no menu but by holding Esc, or both start buttons, "
        "for five seconds",
    )
    add_window_flags(parser)


def run(args: argparse.Namespace) -> int:
    launch = Launch(
        lambda stored: settings_from(args, stored),
        generated_maze=getattr(args, "generated_maze", None),
        pilot=args.autopilot,
        is_kiosk=args.kiosk,
    )
    return play_in_window(args, launch)
