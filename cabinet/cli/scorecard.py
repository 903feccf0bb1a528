"""`cabinet scorecard`: another clone's trace, judged behaviour by behaviour."""

import argparse
import shlex

from cabinet.cli.options import Subparsers, whole_number
from cabinet.formats.files import printable
from cabinet.replay import MAX_FRAMES, Replay


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "scorecard",
        help="judge another clone's trace, behaviour by behaviour",
        description="Say which behaviours of a clone agree with the arcade's, where each first "
        "differs, and which rule is the likely cause. The exit code is 1 if any differs.",
    )
    parser.add_argument("replay", metavar="REPLAY", help="the input that the clone was fed")
    parser.add_argument("trace", metavar="TRACE", help="the CSV that the clone wrote")
    parser.add_argument(
        "--offset",
        type=whole_number(-(10**12), MAX_FRAMES),
        metavar="N",
        help="add N to the clone's frame numbers (default: align on the first frame of play)",
    )
    parser.add_argument(
        "--pixels",
        type=whole_number(0, 16),
        default=0,
        metavar="N",
        help="let a place be out by N pixels",
    )
    parser.add_argument(
        "--frames",
        type=whole_number(0, 30),
        default=0,
        metavar="N",
        help="let anything be N frames early or late",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.testing.scorecard import scorecard

    replay = Replay.load(args.replay)
    card = scorecard(replay, args.trace, offset=args.offset, pixels=args.pixels, frames=args.frames)
    print(card)
    if card.agrees:
        return 0
    watch = ["cabinet", "watch", args.replay, "--frame", str(card.faults[0].frame), "--xray"]
    print("\nSee the board there:", printable(shlex.join(watch)))
    return 1
