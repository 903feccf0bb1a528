"""Search for the highest score, and write the game as a replay.

The file is saved after each level. Stop with Ctrl-C, and give the same command to go on.
"""

import argparse
import sys
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

from cabinet.cli.options import (
    add_settings_flags,
    cores,
    pilot_name,
    settings_from,
    whole_number,
)
from cabinet.cli.output import keep_old_output
from cabinet.formats.files import InputError, printable, write_atomic
from cabinet.formats.words import plural
from cabinet.pilot import PILOTS, TRIES, PilotError, make_pilot
from cabinet.pilot.solver import LifeResult, Solver
from cabinet.replay import Replay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the replay to write"
    )
    parser.add_argument(
        "--levels",
        type=whole_number(1, 256),
        default=256,
        metavar="N",
        help="stop once the file holds N cleared levels (default: play to the end)",
    )
    parser.add_argument(
        "--jobs",
        type=whole_number(1, 1024),
        default=cores(),
        metavar="N",
        help="processes to search with; the game is the same for any N (default: all cores)",
    )
    parser.add_argument(
        "--tries",
        type=whole_number(1, 1000),
        metavar="N",
        help=f"searches for a perfect level, before settling for the best (default: {TRIES})",
        default=TRIES,
    )
    parser.add_argument(
        "--pilot",
        "--autopilot",
        type=pilot_name,
        metavar="NAME",
        help=f"play a new game with a pilot in place of the search: {', '.join(PILOTS)}, "
        "or your own as module:name",
    )
    add_settings_flags(parser)


def run(args: argparse.Namespace) -> int:
    path: Path = args.output
    solver = _open(path, args)
    if solver.results:
        print(f"{printable(str(path))} holds {_standing(solver)}", flush=True)
    else:
        write_atomic(path, str(solver.replay))

    began = time.monotonic()
    if args.pilot is None:
        lives = solver.solve(args.levels, jobs=args.jobs, tries=args.tries)
    else:
        lives = solver.play(make_pilot(args.pilot), args.levels)
    try:
        for life in lives:
            write_atomic(path, str(solver.replay))
            print(_report(life, solver.board.points, time.monotonic() - began), flush=True)
    except (PilotError, KeyboardInterrupt):
        if args.pilot is None:
            print("Stopped. Give the same command to go on.", file=sys.stderr)
        else:
            write_atomic(path, str(solver.replay))
            print(printable(f"The game so far is in {path}."), file=sys.stderr)
        raise
    except BrokenExecutor:
        why = "a worker process was ended; give the same command to go on"
        raise InputError(path, None, why) from None
    print(_standing(solver))
    if args.pilot is None:
        for life in solver.results:
            if life.points < life.ceiling:
                print(f"missed on level {life.level}: {life.ceiling - life.points:,}")
    return 0


def _open(path: Path, args: argparse.Namespace) -> Solver:
    """A solver for a new game, or for the search's own file to go on with."""
    if path.exists() and not path.is_file():
        raise InputError(path, None, "the output must be an ordinary file")
    if args.pilot is not None or not path.exists() or not path.stat().st_size:
        solver = Solver(settings_from(args))
        keep_old_output(path)
        return solver
    saved = Replay.load(path)
    if settings_from(args, saved.settings) != saved.settings:
        raise InputError(path, None, "its game has other settings; name another file")
    try:
        solver = Solver(saved)
    except ValueError as error:
        raise InputError(path, None, f"{error}; name another file") from None
    # Going on only adds to the game, but it would drop anything else, such as a person's comments.
    if solver.has_more(args.levels) and path.read_bytes() != str(saved).encode():
        keep_old_output(path)
    return solver


def _report(life: LifeResult, total: int, seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return (
        f"level {life.level:3}  {life.points:6,} of {life.ceiling:6,}  total {total:9,}"
        f"  {minutes:3}:{seconds:02}{'' if life.cleared else '  not cleared'}"
    )


def _standing(solver: Solver) -> str:
    return f"{solver.board.points:,} points, with {plural(solver.levels_cleared, 'level')} cleared"
