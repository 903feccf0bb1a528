"""Running a study: playing the games that its journal lacks."""

import sys
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Final

from tqdm import tqdm

from cabinet.formats.study_journal import Outcome
from cabinet.formats.study_toml import StudyError
from cabinet.pilot import PilotError
from cabinet.study import journal
from cabinet.study.journal import Journal
from cabinet.study.plan import Plan
from cabinet.study.trial import Played, Trial, outcome_of

_IN_FLIGHT: Final = 512
"""The most games handed out at a time."""
_WAIT_SECONDS: Final = 0.5


class FailedGameError(Exception):
    """A user's pilot failed in this game."""

    def __init__(self, trial: Trial, error: PilotError) -> None:
        super().__init__(trial, error)
        self.trial = trial
        self.error = error


def run(
    plan: Plan, folder: Path, workers: AbstractContextManager[Executor]
) -> tuple[list[Played], int]:
    """Every game of a study, and how many were played now. Workers start only if there are any."""
    games = plan.games()
    if not (folder / journal.NAME).exists():
        for name in ("games.csv", "summary.csv", "effects.csv", "deaths.csv"):
            if (folder / name).exists():
                cause = "this is from another study, or has lost its journal: use another folder"
                raise StudyError(folder / name, None, cause)
    record = Journal(folder, (trial for _, trial in games))
    if record.outdated:
        why = "their pilot has changed, or their scores may have rolled over"
        print(f"Recorded games to play again: {record.outdated:,} ({why}).", file=sys.stderr)
    # Seed by seed, so that each condition has had its share whenever the study stops.
    due = sorted((t for _, t in games if t.key not in record.outcomes), key=lambda t: t.seed)
    if due:
        with workers as executor:
            _play(due, executor, record, folder)
    played = [
        Played(number, condition, trial, record.outcomes[trial.key])
        for number, (condition, trial) in enumerate(games, 1)
    ]
    return played, len(due)


def _play(due: Sequence[Trial], executor: Executor, record: Journal, folder: Path) -> None:
    done = len(record.outcomes)
    waiting = iter(due)
    running: dict[Future[Outcome], Trial] = {}
    # In a log, a line now and then is enough.
    pause = 0.1 if sys.stderr.isatty() else 10
    try:
        with tqdm(total=done + len(due), initial=done, unit="game", mininterval=pause) as bar:
            while True:
                for trial in islice(waiting, _IN_FLIGHT - len(running)):
                    running[executor.submit(outcome_of, trial)] = trial
                if not running:
                    return
                # On Windows, Ctrl-C cannot break into a wait that has no time limit.
                for future in wait(running, _WAIT_SECONDS, FIRST_COMPLETED).done:
                    record.add(running[future], _result(future, running[future], folder))
                    del running[future]
                    bar.update()
    except BrokenExecutor as error:
        raise _worker_failed(error, folder) from error
    finally:
        for future, trial in running.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                if trial.key not in record.outcomes:
                    record.add(trial, future.result())


def _result(future: Future[Outcome], trial: Trial, folder: Path) -> Outcome:
    try:
        return future.result()
    except PilotError as error:
        raise FailedGameError(trial, error) from None
    except Exception as error:
        raise _worker_failed(error, folder) from error


def _worker_failed(error: Exception, folder: Path) -> StudyError:
    """A worker was killed, the cluster went away, or its workers lack Cabinet or the pilot."""
    why = f"{type(error).__name__}: {str(error)[:200] or 'the cluster has gone'}"
    return StudyError(folder, None, f"a worker failed ({why}); run again to go on")
