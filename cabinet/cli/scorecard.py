"""Say which behaviours of a clone agree with the arcade's, with the evidence.

The exit code is 1 if any differs, or if the game is not the same as a replay's.
"""

import argparse
import shlex
from contextlib import suppress

from cabinet.cli.options import named_replay, whole_number
from cabinet.formats.files import printable, quoted
from cabinet.replay import MAX_FRAMES, Replay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [REPLAY] LOG"
    parser.add_argument("first", metavar="REPLAY", help="the input that the clone was fed, if any")
    # With nargs="?", argparse would refuse a flag between the two files.
    parser.add_argument("last", metavar="LOG", help="the CSV that the clone wrote").required = False
    parser.add_argument(
        "--fps",
        type=_frame_rate,
        metavar="N",
        help="the clone's frames a second (default: by the log's time column, or else 60)",
    )
    parser.add_argument("--hard", action="store_true", help="judge by the arcade's hard setting")
    parser.add_argument(
        "--offset",
        type=whole_number(-(10**12), MAX_FRAMES),
        metavar="N",
        help="with a replay, add N to the clone's frame numbers (default: found)",
    )
    parser.add_argument(
        "--pixels",
        type=whole_number(0, 16),
        default=0,
        metavar="N",
        help="with a replay, let a position be out by N pixels",
    )
    parser.add_argument(
        "--frames",
        type=whole_number(0, 30),
        default=0,
        metavar="N",
        help="with a replay, let anything be N frames early or late",
    )
    parser.add_argument(
        "--partial",
        action="store_true",
        help="with a replay, accept a log that stops while the game is still being played",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.testing.scorecard import scorecard

    replay = None if args.last is None else named_replay(args.first, Replay.load)
    names = ("fps", "hard", "offset", "pixels", "frames", "partial")
    options = {name: getattr(args, name) for name in names}
    card = scorecard(replay, args.first if replay is None else args.last, **options)
    print(card)
    if card.parting:
        watch = ["cabinet", "watch", args.first, "--frame", str(card.parting.frame), "--xray"]
        print("See the board at that frame:", printable(shlex.join(watch)))
    return 0 if card.agrees else 1


def _frame_rate(word: str) -> float:
    with suppress(ValueError):
        if 20 <= float(word) <= 500:
            return float(word)
    raise argparse.ArgumentTypeError(f"must be a number from 20 to 500, not {quoted(word)}")
