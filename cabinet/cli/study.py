"""Play the games that a TOML file asks for, and report on them.

After an interruption, the same command goes on where it stopped.
"""

import argparse
import os
import shlex
import subprocess
import sys
import textwrap
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NoReturn

from cabinet.cli import main
from cabinet.cli.options import cores, positive_int, whole_number
from cabinet.cli.output import write_output
from cabinet.formats.files import InputError, printable
from cabinet.formats.study_journal import ROLLOVER
from cabinet.formats.words import plural
from cabinet.pilot import PilotError
from cabinet.processes import unordered_map
from cabinet.study import runner
from cabinet.study.plan import Plan, load
from cabinet.study.trial import play


def add_arguments(parser: argparse.ArgumentParser) -> None:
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
    plan, folder = load(args.file), Path(args.output)
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "this is a file: -o takes a folder")
    if args.replay is not None:
        path = _write_replay(plan, args.replay, folder)
        return main(["watch", str(path.resolve())]) if args.watch else 0
    if args.watch:
        raise InputError("cabinet study", None, "--watch needs --replay GAME")

    # Before any game, so that a missing library is named at once.
    from cabinet.study import findings, plots, report, results

    pool: runner.GamePool = partial(unordered_map, jobs=args.jobs or cores())
    if args.scheduler is not None:
        pool = partial(runner.on_cluster, args.scheduler)
    try:
        outcomes, played = runner.run(plan, folder, pool)
    except runner.FailedGameError as failed:
        _save_failed_game(failed.args[0], failed.args[1], folder)
    except KeyboardInterrupt:
        print("Stopped. Finished games are kept: the same command goes on.", file=sys.stderr)
        raise
    study = results.StudyResults(plan, outcomes)
    found = findings.findings(study)
    replay = _command(
        "study", str(Path(args.file).resolve()), "-o", str(folder.resolve()), "--replay"
    )
    write_output(folder / "report.md", report.report(study, found, lambda n: f"{replay} {n}"))
    for name, content in chain(report.tables(study), plots.every(study)):
        write_output(folder / name, content)
    for finding in found:
        print(textwrap.fill(printable(finding), 100, break_on_hyphens=False), end="\n\n")
    for line in report.ranking_lines(study):
        print(printable(line))
    counts = f"{plural(len(outcomes), 'game')} ({played:,} played now)"
    print(printable(f"{folder}: report.md, tables and plots of {counts}"))
    return 0


def _command(*words: str) -> str:
    """A command line, quoted for this system's shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["cabinet", *words])


def _write_replay(plan: Plan, number: int, folder: Path) -> Path:
    if number > len(plan.trials):
        raise InputError("cabinet study", None, f"--replay: the games are 1 to {len(plan.trials)}")
    _, trial = plan.trials[number - 1]
    entry = runner.read_journal(folder).get(trial.key)
    folder.mkdir(parents=True, exist_ok=True)
    result = runner.in_own_process(partial(play, pilot_seconds=plan.pilot_seconds), trial)
    if isinstance(result, PilotError):
        _save_failed_game(number, result, folder)
    if isinstance(result, Exception):
        raise result
    outcome, replay = result
    if entry is not None:
        score = outcome.score if entry.has_points else outcome.score % ROLLOVER
        if entry.outcome != outcome._replace(score=score):
            advice = "use the Cabinet that played it"
            if entry.pilot_digest != trial.pilot_digest:
                advice = "its pilot has changed, so run the study again"
            elif trial.has_user_pilot:
                advice = "its pilot draws on more than the board and its seed"
            cause = f"game {number} no longer plays as recorded here: {advice}"
            raise InputError(folder, None, cause)
    path = folder / f"game-{number}.replay"
    write_output(path, str(replay))
    print(printable(f"{path}: score {outcome.score}; to see it: {_command('watch', str(path))}"))
    return path


def _save_failed_game(number: int, error: PilotError, folder: Path) -> NoReturn:
    if error.replay is not None:
        path = folder / f"game-{number}.replay"
        write_output(path, str(error.replay))
        print(printable(f"Game {number} so far is saved as {path}"), file=sys.stderr)
    raise error
