"""Collect three dots and reach the exit before the enemy catches you.

Move with l, r, u and d; x grows to the right, and y downwards.
"""

import argparse
import io
import sys
from typing import Final

from cabinet.formats.files import MEGABYTE, InputError

_MAX_INPUT: Final = MEGABYTE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The game takes none."""


def run(args: argparse.Namespace) -> int:
    from cabinet import grid

    if isinstance(sys.stdin, io.TextIOWrapper):
        # A piped file may begin with a byte-order mark, and a stray byte is only an invalid move.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    left = _MAX_INPUT

    def ask(prompt: str) -> str:
        """`input`, but with a limit: it would read a line that never ends."""
        nonlocal left
        print(prompt, end="", flush=True)
        line = sys.stdin.readline(left + 1)
        left -= len(line)
        if left < 0:
            print()
            raise InputError("standard input", None, "it is longer than the limit of 1 MB")
        if not line:
            raise EOFError
        return line

    grid.play(ask)
    return 0
