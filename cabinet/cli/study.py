"""`cabinet study`: play every combination of some parameters, and report on them."""

import argparse
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from cabinet.cli import main
from cabinet.cli.options import Subparsers, cores, positive_int, whole_number
from cabinet.cli.output import write_output
from cabinet.formats.files import InputError, printable

if TYPE_CHECKING:
    from cabinet.pilot import PilotError
    from cabinet.study.plan import Plan
    from cabinet.study.trial import Played


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "study",
        help="play every combination of rules, mazes and pilots, and plot the results",
        description="Play the games that a TOML file asks for, and report on them. "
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
    parser.add_argument("--watch", action="store_true", help="with --replay, also show that game")


def run(args: argparse.Namespace) -> int:
    from cabinet.study.plan import load

    plan, folder = load(args.file), Path(args.output)
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "this is a file: -o takes a folder")
    if args.replay is not None:
        path = _write_replay(plan, args.replay, folder)
        return main(["watch", str(path.resolve())]) if args.watch else 0
    if args.watch:
        raise InputError("cabinet study", None, "--watch needs --replay GAME")

    from cabinet.processes import process_pool
    from cabinet.study import plots, report, runner  # noqa: F401
    from cabinet.study.cluster import cluster

    workers = process_pool(args.jobs or cores())
    if args.scheduler is not None:
        workers = cluster(args.scheduler)
    try:
        games, played = runner.run(plan, folder, workers)
        findings = _write_results(plan, games, Path(args.file), folder)
    except runner.FailedGameError as failed:
        number = [trial for _, trial in plan.games()].index(failed.trial) + 1
        _save_failed_game(failed.error, number, folder)
    except KeyboardInterrupt:
        print("Stopped. Finished games are kept: the same command goes on.", file=sys.stderr)
        raise
    for finding in findings:
        print(textwrap.fill(printable(finding), 100, break_on_hyphens=False), end="\n\n")
    counts = f"{len(games):,} games ({played:,} played now)"
    print(printable(f"{folder}: report.md, tables and plots of {counts}"))
    return 0


def _write_results(plan: "Plan", games: "list[Played]", file: Path, folder: Path) -> list[str]:
    """Write every file but the journal, and give the findings."""
    from cabinet.study import plots, tables
    from cabinet.study.findings import findings
    from cabinet.study.report import report

    found = findings(plan, games)
    start = _command("study", str(file.resolve()), "-o", str(folder.resolve()), "--replay")
    write_output(folder / "report.md", report(plan, games, found, lambda n: f"{start} {n}"))
    for name, text in tables.every(plan, games):
        write_output(folder / name, text)
    for name, picture in plots.every(plan, games):
        write_output(folder / name, picture)
    return found


def _command(*words: str) -> str:
    """As this system's shell needs it quoted."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["cabinet", *words])


def _write_replay(plan: "Plan", number: int, folder: Path) -> Path:
    from cabinet.formats.study_journal import ROLLOVER
    from cabinet.pilot import PilotError
    from cabinet.study import journal
    from cabinet.study.trial import play

    games = plan.games()
    if number > len(games):
        raise InputError("cabinet study", None, f"--replay: the games are 1 to {len(games)}")
    _, trial = games[number - 1]
    entry = journal.read(folder).get(trial.key)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        outcome, replay = play(trial)
    except PilotError as error:
        _save_failed_game(error, number, folder)
    if entry is not None:
        score = outcome.score if entry.has_points else outcome.score % ROLLOVER
        if entry.outcome != outcome._replace(score=score):
            advice = "use the Cabinet that played it"
            if entry.pilot_digest != trial.pilot_digest:
                advice = "its pilot has changed, so run the study again"
            elif ":" in str(dict(trial.values).get("pilot")):
                advice = "its pilot draws on more than the board and its seed"
            cause = f"game {number} no longer plays as recorded here: {advice}"
            raise InputError(folder, None, cause)
    path = folder / f"game-{number}.replay"
    write_output(path, str(replay))
    print(printable(f"{path}: score {outcome.score}; to see it: {_command('watch', str(path))}"))
    return path


def _save_failed_game(error: "PilotError", number: int, folder: Path) -> NoReturn:
    if error.replay is not None:
        path = folder / f"game-{number}.replay"
        write_output(path, str(error.replay))
        print(printable(f"Game {number} so far is saved as {path}"), file=sys.stderr)
    raise error
