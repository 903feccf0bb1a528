"""Open a puzzle in a window. Find the one safe way, and get away."""

import argparse
from itertools import chain
from pathlib import Path

from cabinet.cli.options import cores, positive_int, whole_number
from cabinet.cli.output import check_writable, write_output
from cabinet.cli.window_options import add_window_flags, play_in_window
from cabinet.formats.files import InputError, quoted
from cabinet.formats.words import plural
from cabinet.frontend.launch import Launch
from cabinet.processes import ordered_map
from cabinet.puzzles import make, named, puzzle


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "puzzle", nargs="?", default="daily", help="a number, or a date such as 2027-01-31"
    )
    add_window_flags(parser)
    group = parser.add_argument_group("making puzzles", "The defaults make the shipped set.")
    group.add_argument("--make", type=Path, metavar="FILE", help="write a set, and open nothing")
    group.add_argument("--seed", type=whole_number(0), default=0, help="the first game's seed")
    group.add_argument("--games", type=positive_int, default=make.GAMES, help="how many to search")
    group.add_argument("--jobs", type=positive_int, metavar="N", help="default: all cores")


def run(args: argparse.Namespace) -> int:
    if args.make is not None:
        return _make(args)
    try:
        named(args.puzzle)
    except ValueError as error:
        raise InputError(quoted(args.puzzle), None, str(error)) from None
    return play_in_window(args, Launch(open_screen=lambda ui: ui.opener("puzzle", args.puzzle)()))


def _make(args: argparse.Namespace) -> int:
    check_writable(args.make)
    seeds = range(args.seed, args.seed + args.games)
    chosen = make.choose(chain.from_iterable(ordered_map(make.find, seeds, args.jobs or cores())))
    write_output(args.make, puzzle.pack(chosen))
    print(f"{plural(len(chosen), 'puzzle')} from {plural(len(seeds), 'game')}.")
    return 0
