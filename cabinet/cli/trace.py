"""`cabinet trace`: a replay's state on each frame, printed or checked against a trace."""

import argparse
import sys

from cabinet.cli.options import Subparsers, positive_int


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "trace",
        help="print a replay's frames as CSV, or check them against a trace",
        description="Play a replay without a window, and print the board's state as CSV.",
    )
    parser.add_argument("replay", metavar="REPLAY", help="the replay file to play")
    parser.add_argument(
        "--every",
        type=positive_int,
        default=1,
        metavar="N",
        help="take only the frames whose number N divides",
    )
    parser.add_argument(
        "--against",
        metavar="TRACE",
        help="print instead the first cell that differs from this .csv or .csv.xz, and exit 1",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet import trace
    from cabinet.replay import open_replay

    replay = open_replay(args.replay)
    if args.against is None:
        trace.write(replay, sys.stdout, args.every)
        return 0
    difference = trace.compare(replay, args.against, args.every)
    print("no difference" if difference is None else difference)
    return 0 if difference is None else 1
