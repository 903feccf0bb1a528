"""`cabinet watch`: a replay in the window, with the practice room's controls."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet.cli.options import Subparsers, frame_number
from cabinet.cli.window_options import add_record_flag, add_xray_flag, check_frame, check_writable

if TYPE_CHECKING:
    from cabinet.host.app import App


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "watch",
        help="watch a replay in a window, and take over from any frame",
        description="Watch a replay. F freezes, R rewinds, and T or the stick takes over.",
    )
    parser.add_argument(
        "replay", metavar="REPLAY", help="a replay file, or `best` for the solver's best game"
    )
    parser.add_argument(
        "--frame", type=frame_number, metavar="N", help="begin frozen, as this frame ends"
    )
    add_record_flag(parser)
    add_xray_flag(parser)


def run(args: argparse.Namespace) -> int:
    from cabinet.pilot import best_game
    from cabinet.replay import Replay

    shipped = args.replay == "best" and not Path(args.replay).is_file()
    replay = best_game() if shipped else Replay.load(args.replay)
    if args.frame is not None:
        check_frame(args.replay, args.frame, len(replay))
    if args.record is not None:
        check_writable(args.record)

    from cabinet.host import window

    def prepare(app: "App") -> None:
        app.show_xray(args.xray)
        app.watch(replay, args.frame)

    window.play(prepare=prepare, record=args.record)
    return 0
