"""Play a replay without a window, and print the board's state as CSV."""

import argparse
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from cabinet.cli.options import add_replay_argument, named_replay, positive_int
from cabinet.cli.output import open_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_replay_argument(parser)
    parser.add_argument(
        "--every",
        type=positive_int,
        default=1,
        metavar="N",
        help="take only the frames whose number N divides",
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "-o", "--output", metavar="FILE", help="write the CSV here, packed if the name ends in .xz"
    )
    instead.add_argument(
        "--against",
        metavar="TRACE",
        help="print instead the first cell that differs from this .csv or .csv.xz, and exit 1",
    )
    parser.add_argument(
        "--partial",
        action="store_true",
        help="with --against, accept a trace that stops while the game is still being played",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet import trace
    from cabinet.replay import open_replay

    replay = named_replay(args.replay, open_replay)
    if args.output is not None:
        with _text_output(args.output) as out:
            trace.write(replay, out, args.every)
        return 0
    if args.against is None:
        trace.write(replay, sys.stdout, args.every)
        return 0
    comparison = trace.check(replay, args.against, args.every, partial=args.partial)
    print(comparison)
    return 0 if comparison.difference is None else 1


@contextmanager
def _text_output(path: str) -> Iterator[TextIO]:
    with open_output(path) as file:
        if path.lower().endswith(".xz"):
            import lzma

            with io.TextIOWrapper(lzma.LZMAFile(file, "w"), "utf-8", newline="") as packed:
                yield packed
        else:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            yield text
            text.detach()
