"""Running a study: playing the games that its journal lacks, here or on a Dask cluster."""

import logging
import multiprocessing
import os
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, nullcontext, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, Final

from cabinet.board import most_points
from cabinet.formats import study_journal
from cabinet.formats.files import StrPath, printable, write_atomic
from cabinet.formats.study_journal import FIRST_LINE, MAX_SIZE, ROLLOVER, JournalEntry, Outcome
from cabinet.formats.study_toml import StudyError
from cabinet.game import Game
from cabinet.pilot.user import PilotError, line_in
from cabinet.processes import WorkerDied, unordered_map
from cabinet.study.plan import Plan
from cabinet.study.trial import Trial, play

JOURNAL: Final = "journal.jsonl"
"""The record of finished games, from which an interrupted study goes on. It is only added to."""

_CONNECT_SECONDS: Final = 10
_RICHEST_LEVEL: Final = 14
"""It has both the key and blue ghosts."""

GamePool = Callable[
    [Callable[[Trial], Any], Sequence[Trial]], Generator[tuple[int, Any], None, None]
]
"""Plays trials with a function, and yields each one's index and result, as `unordered_map` does."""


class FailedGameError(Exception):
    """Its arguments are the number of a game, and the `PilotError` that ended the study."""


def read_journal(folder: Path) -> dict[str, JournalEntry]:
    path = folder / JOURNAL
    if not path.exists():
        return {}
    if path.stat().st_size > MAX_SIZE:
        raise StudyError(path, None, "the file is larger than the limit of 256 MB")
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return study_journal.entries(lines, path)


def still_holds(entry: JournalEntry, trial: Trial) -> bool:
    """Whether a recorded game counts: its pilot is unchanged, and its score did not roll over."""
    if entry.has_points or entry.pilot_digest != trial.pilot_digest:
        return entry.pilot_digest == trial.pilot_digest
    a_level = most_points(Game.stage(level=_RICHEST_LEVEL, maze=trial.maze()).board)
    return (entry.outcome.levels + 1) * a_level < entry.outcome.score + ROLLOVER


def run(plan: Plan, folder: Path, pool: GamePool) -> tuple[list[Outcome], int]:
    """The outcome of every game of a study, in order, and how many were played now."""
    from tqdm import tqdm

    trials = [trial for _, trial in plan.trials]
    entries = read_journal(folder)
    recorded = [(entries[trial.key], trial) for trial in trials if trial.key in entries]
    outcomes = {trial.key: entry.outcome for entry, trial in recorded if still_holds(entry, trial)}
    # Seed by seed, so that each condition has had its share whenever the study stops.
    due = sorted((t for t in trials if t.key not in outcomes), key=lambda trial: trial.seed)
    if not (folder / JOURNAL).exists():
        folder.mkdir(parents=True, exist_ok=True)
        write_atomic(folder / JOURNAL, FIRST_LINE + "\n")
    pause = 0.1 if sys.stderr.isatty() else 10  # In a log, a line now and then is enough.
    with (
        closing(pool(partial(_outcome, plan.pilot_seconds, plan.is_tournament), due)) as results,
        (folder / JOURNAL).open("a+b", buffering=0) as journal,
        tqdm(total=len(trials), initial=len(outcomes), unit="game", mininterval=pause) as bar,
    ):
        journal.seek(-1, os.SEEK_END)
        if journal.read() != b"\n":  # A crash cut the last line short.
            journal.write(b"\n")
        for index, result in results if due else ():
            trial = due[index]
            if isinstance(result, Outcome):
                line = study_journal.line_of(JournalEntry(trial.key, result, trial.pilot_digest))
                journal.write(line.encode() + b"\n")
            elif not isinstance(error := _blamed(result, trial), PilotError):
                raise _worker_failed(error, folder) from error
            elif plan.is_tournament:
                result = Outcome(0, 0, 0, 0, (), False, error.cause)
                bar.set_postfix_str(printable(f"{trial.pilot} forfeits"), refresh=False)
            else:
                raise FailedGameError(trials.index(trial) + 1, error)
            outcomes[trial.key] = result
            bar.update()
    return [outcomes[trial.key] for trial in trials], len(due)


def _outcome(pilot_seconds: int, is_quiet: bool, trial: Trial) -> Outcome:
    """What a whole class's pilots print would bury the progress bar."""
    is_quiet &= trial.has_user_pilot  # The others may share a Dask worker, and its stdout.
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere) if is_quiet else nullcontext(),
    ):
        return play(trial, pilot_seconds)[0]


def in_own_process(function: Callable[[Trial], Any], trial: Trial) -> Any:
    """The function's result or exception. A user's pilot can hang or end only its own process."""
    if not trial.has_user_pilot:
        return function(trial)
    multiprocessing.current_process().daemon = False  # A Dask worker is one, and could start none.
    ((_, result),) = unordered_map(function, [trial], 1)
    return _blamed(result, trial)


def _blamed(result: Any, trial: Trial) -> Any:
    """The result, but a `PilotError` if the process died while a user's pilot played."""
    if not isinstance(result, WorkerDied) or not trial.has_user_pilot:
        return result
    cause = f"it ended its process, with exit code {result.exit_code}"
    if result.timed_out:
        cause = "out of time, in an endless loop or too slow for pilot_seconds"
    return PilotError(trial.pilot, None, "", line_in(trial.pilot, result.log.splitlines()) + cause)


def _worker_failed(error: Exception, source: StrPath) -> StudyError:
    """A worker was killed, the cluster went away, or its workers lack Cabinet."""
    why = f"{type(error).__name__}: {' '.join(str(error).split())[:200] or 'the cluster has gone'}"
    return StudyError(source, None, f"a worker failed ({why}); run again to go on")


def on_cluster(
    address: str, function: Callable[[Trial], Any], trials: Sequence[Trial]
) -> Generator[tuple[int, Any], None, None]:
    """`unordered_map` on a Dask cluster."""
    from distributed import Client, as_completed

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise StudyError(address, None, f"cannot reach a Dask scheduler: {error}") from None
    logging.disable(logging.ERROR)  # Dask logs tracebacks when it loses its scheduler.
    try:
        with client:
            if not client.nthreads():
                print("The cluster has no workers yet: waiting for one.", file=sys.stderr)
            futures = client.map(partial(in_own_process, function), trials, pure=False)
            indices = {future.key: index for index, future in enumerate(futures)}
            for future in as_completed(futures, loop=client.loop):
                yield indices[future.key], future.result()
    except Exception as error:
        raise _worker_failed(error, address) from error
    finally:
        logging.disable(logging.NOTSET)
