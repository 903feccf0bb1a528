"""`cabinet grid`: the three-dot console game."""

import argparse
import io
import sys

from cabinet.cli.options import Subparsers


def add_parser(subparsers: Subparsers) -> None:
    subparsers.add_parser(
        "grid",
        help="play the three-dot console game",
        description="Collect three dots and reach the exit before the enemy catches you. "
        "Move with l, r, u and d; x grows to the right, and y downwards.",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet import grid

    if isinstance(sys.stdin, io.TextIOWrapper):
        # A piped file may begin with a byte-order mark, and a stray byte is only an invalid move.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    grid.play()
    return 0
