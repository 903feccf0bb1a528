"""`cabinet study`: play every combination of some parameters, and report on them."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from cabinet.cli.options import Subparsers, cores, positive_int, whole_number
from cabinet.formats.files import InputError, printable

if TYPE_CHECKING:
    from cabinet.study.plan import Plan


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "study",
        help="play every combination of rules, mazes and pilots, and plot the results",
        description="Play the games that a TOML file asks for, and write tables and plots. "
        "After an interruption, the same command goes on where it stopped.",
    )
    parser.add_argument("file", metavar="FILE", help="the study, in TOML")
    parser.add_argument(
        "-o", "--output", required=True, metavar="DIR", help="the folder for the results"
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument(
        "--jobs",
        type=whole_number(1, 512),
        metavar="N",
        help="how many processes play (default: one a core)",
    )
    how.add_argument(
        "--scheduler", metavar="ADDRESS", help="play on the Dask cluster with this scheduler"
    )
    how.add_argument(
        "--replay",
        type=positive_int,
        metavar="GAME",
        help="only write the game with this number in games.csv, as DIR/game-GAME.replay",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.study.extras import require
    from cabinet.study.plan import load

    plan, folder = load(args.file), Path(args.output)
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "this is a file: -o takes a folder")
    if args.replay is not None:
        return _write_replay(plan, args.replay, folder)
    libraries = ("networkx", "matplotlib", "scipy", "tqdm")
    if args.scheduler is not None:
        require("cabinet study --scheduler", "cluster", "distributed", *libraries)
    require("cabinet study", "study", *libraries)

    from cabinet.study import executors, runner

    if args.scheduler is None:
        workers = executors.process_pool(args.jobs or cores())
    else:
        workers = executors.cluster(args.scheduler)
    try:
        played = runner.run(plan, folder, workers)
    except KeyboardInterrupt:
        print("Stopped. Finished games are kept: the same command goes on.", file=sys.stderr)
        raise
    total = len(plan.conditions()) * len(plan.seeds)
    print(printable(f"{folder}: tables and plots of {total:,} games ({played:,} played now)"))
    return 0


def _write_replay(plan: "Plan", number: int, folder: Path) -> int:
    from cabinet.study import journal
    from cabinet.study.trial import play

    games = plan.games()
    if number > len(games):
        raise InputError("cabinet study", None, f"--replay: the games are 1 to {len(games)}")
    _, trial = games[number - 1]
    recorded = journal.read(folder).get(trial.key)
    outcome, replay = play(trial)
    if recorded not in (None, outcome):
        cause = f"game {number} no longer plays as recorded here: use the Cabinet that played it"
        raise InputError(folder, None, cause)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"game-{number}.replay"
    replay.save(path)
    print(printable(f"{path}: score {outcome.score}"))
    return 0
