"""The record of finished games, from which an interrupted study goes on.

It is a line of JSON a game, after a line with the version. Lines are only ever added.
"""

import json
from collections.abc import Set
from pathlib import Path
from typing import Final

from cabinet.formats.files import MEGABYTE, write_atomic
from cabinet.study.plan import StudyError
from cabinet.study.trial import Death, Outcome

NAME: Final = "journal.jsonl"
MAX_SIZE: Final = 256 * MEGABYTE

_MARK: Final = "cabinet-journal"
_VERSION: Final = 1


def read(folder: Path) -> dict[str, Outcome]:
    """The games recorded, by key. A line that a crash cut short is no game."""
    path = folder / NAME
    if not path.exists():
        return {}
    if path.stat().st_size > MAX_SIZE:
        raise StudyError(path, None, "the file is larger than the limit of 256 MB")
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        try:
            version = int(json.loads(next(lines, ""))[_MARK])
        except (ValueError, KeyError, TypeError):
            raise StudyError(path, 1, "not a study's journal: use another folder") from None
        if version > _VERSION:
            cause = f"version {version} is newer than this Cabinet can read: upgrade it"
            raise StudyError(path, 1, cause)
        return dict(filter(None, map(_game, lines)))


def _game(line: str) -> tuple[str, Outcome] | None:
    try:
        facts = json.loads(line)
        deaths = tuple(Death(*death) for death in facts["deaths"])
        numbers = (int(facts[name]) for name in ("score", "levels", "frames", "dots"))
        score, levels, frames, dots = numbers
        return str(facts["key"]), Outcome(score, levels, frames, dots, deaths, facts["cut_off"])
    except (ValueError, KeyError, TypeError):
        return None


class Journal:
    """A folder's journal, made if there is none. It must hold no game but those with these keys."""

    def __init__(self, folder: Path, keys: Set[str]) -> None:
        self._path = folder / NAME
        self.outcomes = read(folder)
        if strangers := len(self.outcomes.keys() - keys):
            cause = f"it holds games that are not in this study ({strangers:,}): use another folder"
            raise StudyError(folder, None, cause)
        if self._path.exists():
            if not self._path.read_bytes().endswith(b"\n"):
                self._append("")
        else:
            folder.mkdir(parents=True, exist_ok=True)
            write_atomic(self._path, json.dumps({_MARK: _VERSION}) + "\n")

    def add(self, key: str, outcome: Outcome) -> None:
        self._append(json.dumps({"key": key, **outcome._asdict()}))
        self.outcomes[key] = outcome

    def _append(self, line: str) -> None:
        with self._path.open("ab") as file:
            file.write(line.encode() + b"\n")
