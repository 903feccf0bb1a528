"""The record of finished games, from which an interrupted study goes on. It is only added to."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Final

from cabinet.formats import study_journal
from cabinet.formats.files import write_atomic
from cabinet.formats.maze_lines import stored_maze
from cabinet.formats.study_journal import FIRST_LINE, MAX_SIZE, ROLLOVER, Entry, Outcome
from cabinet.formats.study_toml import StudyError
from cabinet.study.trial import Trial

NAME: Final = "journal.jsonl"

# More than a dot, an energizer with its four ghosts, and a level's fruit and hidden dots can give.
_MOST_POINTS: Final = {".": 10, "o": 3050}
_MOST_OTHER_POINTS: Final = 11_000


def read(folder: Path) -> dict[str, Entry]:
    path = folder / NAME
    if not path.exists():
        return {}
    if path.stat().st_size > MAX_SIZE:
        raise StudyError(path, None, "the file is larger than the limit of 256 MB")
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return study_journal.entries(lines, path)


def still_holds(entry: Entry, trial: Trial) -> bool:
    """Not if its pilot has changed since, or if its score may have rolled over."""
    if entry.pilot_digest != trial.pilot_digest:
        return False
    if entry.has_points:
        return True
    cells = "".join(trial.maze().rows)
    a_level = _MOST_OTHER_POINTS + sum(cells.count(c) * most for c, most in _MOST_POINTS.items())
    return (entry.outcome.levels + 1) * a_level < entry.outcome.score + ROLLOVER


def _zoneless_keys(trials: Iterable[Trial]) -> set[str]:
    """A journal may hold games of a maze file from when that file had no zones."""
    stored = cache(lambda maze: stored_maze(maze.rows))
    return {
        replace(trial, values=tuple((values | {"maze": stored(values["maze"])}).items())).key
        for trial in trials
        if "maze" in (values := dict(trial.values))
    }


class Journal:
    """A folder's journal, made if there is none. It must hold no game but these."""

    def __init__(self, folder: Path, trials: Iterable[Trial]) -> None:
        self._path = folder / NAME
        by_key = {trial.key: trial for trial in trials}
        entries = read(folder)
        if strangers := len(entries.keys() - by_key.keys() - _zoneless_keys(by_key.values())):
            cause = f"it holds games that are not in this study ({strangers:,}): use another folder"
            raise StudyError(folder, None, cause)
        entries = {key: entry for key, entry in entries.items() if key in by_key}
        self.outcomes = {k: e.outcome for k, e in entries.items() if still_holds(e, by_key[k])}
        self.outdated = len(entries) - len(self.outcomes)
        """How many recorded games must be played again."""
        if self._path.exists():
            if not self._path.read_bytes().endswith(b"\n"):
                self._append("")
        else:
            folder.mkdir(parents=True, exist_ok=True)
            write_atomic(self._path, FIRST_LINE + "\n")

    def add(self, trial: Trial, outcome: Outcome) -> None:
        self._append(study_journal.line_of(Entry(trial.key, outcome, trial.pilot_digest)))
        self.outcomes[trial.key] = outcome

    def _append(self, line: str) -> None:
        with self._path.open("ab") as file:
            file.write(line.encode() + b"\n")
