"""Running a study: play the games that its journal lacks, then write its tables and plots."""

import sys
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Final

from tqdm import tqdm

from cabinet.formats.files import write_atomic
from cabinet.study import journal
from cabinet.study.journal import Journal
from cabinet.study.plan import Plan, StudyError
from cabinet.study.trial import Outcome, Trial, outcome_of

_IN_FLIGHT: Final = 512
"""The most games handed out at a time."""


def run(plan: Plan, folder: Path, workers: AbstractContextManager[Executor]) -> int:
    """Finish a study, and give how many games that took. Workers start only if there are any."""
    games = plan.games()
    if not (folder / journal.NAME).exists():
        for name in ("games.csv", "summary.csv", "effects.csv", "deaths.csv"):
            if (folder / name).exists():
                raise StudyError(folder / name, None, "this would be lost: use another folder")
    record = Journal(folder, {trial.key for _, trial in games})
    # Seed by seed, so that each condition has had its share whenever the study stops.
    due = sorted((t for _, t in games if t.key not in record.outcomes), key=lambda t: t.seed)
    if due:
        with workers as executor:
            _play(due, executor, record, folder)

    from cabinet.study import plots, tables

    played = [tables.Played(c, trial, record.outcomes[trial.key]) for c, trial in games]
    for name, text in tables.every(plan, played):
        write_atomic(folder / name, text)
    for name, picture in plots.every(plan, played):
        write_atomic(folder / name, picture)
    return len(due)


def _play(due: Sequence[Trial], executor: Executor, record: Journal, folder: Path) -> None:
    done = len(record.outcomes)
    waiting = iter(due)
    flying: dict[Future[Outcome], Trial] = {}
    # In a log, a line now and then is enough.
    pause = 0.1 if sys.stderr.isatty() else 10
    try:
        with tqdm(total=done + len(due), initial=done, unit="game", mininterval=pause) as bar:
            while True:
                for trial in islice(waiting, _IN_FLIGHT - len(flying)):
                    flying[executor.submit(outcome_of, trial)] = trial
                if not flying:
                    return
                for future in wait(flying, return_when=FIRST_COMPLETED).done:
                    record.add(flying[future].key, _result(future, folder))
                    del flying[future]
                    bar.update()
    finally:
        for future, trial in flying.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                if trial.key not in record.outcomes:
                    record.add(trial.key, future.result())


def _result(future: Future[Outcome], folder: Path) -> Outcome:
    try:
        return future.result()
    except Exception as fault:
        # A worker was killed, the cluster went away, or its workers lack Cabinet.
        why = f"{type(fault).__name__}: {str(fault)[:200] or 'the cluster has gone'}"
        raise StudyError(folder, None, f"a worker failed ({why}); run again to go on") from fault
