"""The text of a study's journal: a line with the version, then a line of JSON for each game."""

import json
from collections.abc import Iterator
from typing import Final, NamedTuple

from cabinet.formats.files import MEGABYTE, StrPath
from cabinet.formats.header import NewerVersion, check_version
from cabinet.formats.study_toml import StudyError

MAX_SIZE: Final = 256 * MEGABYTE
ROLLOVER: Final = 1_000_000
"""Where the board's display of the score starts again."""

_MARK: Final = "cabinet-journal"
_VERSION: Final = 1
_DAMAGE: Final = (ValueError, KeyError, TypeError, OverflowError, RecursionError)

FIRST_LINE: Final = json.dumps({_MARK: _VERSION})


class DeathRecord(NamedTuple):
    frame: int
    """As the game's replay counts."""
    level: int
    row: int
    column: int
    """The tile in the maze, from 1. Off the screen it is the tunnel's mouth."""
    killer: str
    character: str


class Outcome(NamedTuple):
    score: int
    """All the points, with no rollover."""
    levels: int
    """How many were cleared."""
    frames: int
    """From the first frame of play."""
    dots: int
    deaths: tuple[DeathRecord, ...]
    cut_off: bool
    failure: str = ""
    """Why the pilot forfeited the game. Such a game is never in a journal."""


class JournalEntry(NamedTuple):
    key: str
    outcome: Outcome
    pilot_digest: str = ""
    """Tells one version of a pilot from another."""
    has_points: bool = True
    """Release 1.0.0 wrote only the displayed score, which may have rolled over."""


def line_of(entry: JournalEntry) -> str:
    """`score` is the displayed score, as in every journal of this version."""
    points = entry.outcome.score
    facts = {"key": entry.key, **entry.outcome._asdict()}
    facts |= {"score": points % ROLLOVER, "points": points}
    del facts["failure"]
    return json.dumps(facts | ({"pilot": entry.pilot_digest} if entry.pilot_digest else {}))


def entries(lines: Iterator[str], source: StrPath) -> dict[str, JournalEntry]:
    """The games by key. A later line replaces an earlier, and a damaged line is left out."""
    try:
        check_version(int(json.loads(next(lines, ""))[_MARK]), _VERSION)
    except NewerVersion as error:
        raise StudyError(source, 1, str(error)) from None
    except _DAMAGE:
        raise StudyError(source, 1, "not a study's journal: use another folder") from None
    return {entry.key: entry for entry in map(_entry, lines) if entry is not None}


def _entry(line: str) -> JournalEntry | None:
    try:
        facts = json.loads(line)
        deaths = tuple(DeathRecord(*death) for death in facts["deaths"])
        names = ("points" if "points" in facts else "score", "levels", "frames", "dots")
        points, levels, frames, dots = (int(facts[name]) for name in names)
        outcome = Outcome(points, levels, frames, dots, deaths, facts["cut_off"])
        return JournalEntry(
            str(facts["key"]), outcome, str(facts.get("pilot", "")), "points" in facts
        )
    except _DAMAGE:
        return None
