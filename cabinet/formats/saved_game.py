"""A saved game: an ordinary replay whose second line is a comment that describes the game."""

import json
import os
import re
import zlib
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Any, Final, NamedTuple

from cabinet.formats import replay_text
from cabinet.formats.header import check_version

VERSION: Final = 3
HEAD_SIZE: Final = 2000
"""Cabinet writes the description within this many characters of the start."""
FOLDER: Final = "games"
SUFFIX: Final = ".replay"
GENERATED_ID: Final = re.compile(r"\d{8}-\d{6}-[0-9a-f]{6}|last-game-[0-9a-f]{8}")
"""An id or a file's name that Cabinet has made, and that no other game has."""

_DESCRIPTION: Final = re.compile(r"^#.cabinet-game.(\d{1,9})[ \xa0](.*)\n", re.MULTILINE)
_REPLAY_VERSION: Final = re.compile(r"cabinet-replay (\d{1,9})\b")
_LARGEST_NUMBER: Final = 10**12


class Status(StrEnum):
    UNFINISHED = "unfinished"
    LEFT = "left"
    """Unfinished, and the player chose to start another game."""
    STOPPED = "stopped"
    """Practice, or a game that an earlier release rewound."""
    MARK = "mark"
    """A moment of practice that the player has kept."""
    OVER = "over"


class Score(NamedTuple):
    """One player's score for the top ten."""

    points: int
    level: int
    initials: str = ""


class GameInfo(NamedTuple):
    """A game's description. docs/reference/saves.md explains each field that is stored."""

    id: str
    """Every copy of a game has the same id. It is empty until an old game has been migrated."""
    date: str
    saved: float
    status: Status
    settings: str
    score: int = 0
    level: int = 0
    start: int = 0
    frame: int = 0
    frames: int = 0
    checksum: int = 0
    revision: int = 0
    """It is 0 if the file has no description, or one of version 1."""
    counts: bool = False
    scores: tuple[Score, ...] = ()
    speed: int = 100
    practice_start: int = 0
    autopilot: bool = False
    kept: bool = False
    origin: int = 0

    # The rest is about the game's file, and is not stored in it.
    file: str = ""
    stamp: int = 0
    """It changes whenever the file does."""
    is_intact: bool = False
    """Whether this run wrote the file, which is therefore known to hold nothing of the player's."""
    copies: tuple[str, ...] = ()
    """The other files that hold this game, or an earlier part of it."""

    @property
    def is_practice(self) -> bool:
        """Whatever has never counted for a top ten is practice."""
        return not self.counts and not any(score.points for score in self.scores)

    @property
    def points(self) -> int:
        """For a game, the best score that counted."""
        return self.score if self.is_practice else max((s.points for s in self.scores), default=0)

    @property
    def summary(self) -> str:
        """As in "1,200 points, level 2"."""
        if len(self.scores) == 2:
            return " against ".join(f"{score.points:,}" for score in self.scores)
        level = self.level if self.is_practice or not self.scores else self.scores[0].level
        return f"{self.points:,} points" + (f", level {level}" if level else "")

    @property
    def when(self) -> str:
        """A replay from elsewhere has no date, and is known by its file's name."""
        return self.date or self.file.rpartition("/")[2][:40]


_STORED: Final = GameInfo._fields[: GameInfo._fields.index("file")]
_DEFAULTS: Final = GameInfo._field_defaults
_TYPES: Final = {name: GameInfo.__annotations__[name] for name in _STORED} | {"scores": tuple}


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def file_name(name: str) -> str:
    """A safe name in storage for a game's id or name, without whatever `variant_of` has added."""
    stem = re.sub("[^A-Za-z0-9_-]", "_", name.partition("--")[0]).lstrip("_-")[:60]
    return f"{FOLDER}/{stem or 'game'}{SUFFIX}"


def variant_of(file: str) -> str:
    """An unused name for another copy of the game in this file."""
    stem = file_name(PurePosixPath(file).stem).removesuffix(SUFFIX)
    return f"{stem}--{os.urandom(4).hex()}{SUFFIX}"


def write(info: GameInfo, replay: str) -> str:
    """The file for a game, given its replay's text."""
    # These two count up from whatever an imported file has claimed.
    saved, revision = min(info.saved, _LARGEST_NUMBER), min(info.revision, _LARGEST_NUMBER)
    values = zip(_STORED, info._replace(saved=saved, revision=revision), strict=False)
    fields = {name: value for name, value in values if value != _DEFAULTS.get(name)}
    first_line, _, rest = replay.partition("\n")
    description = json.dumps(fields, separators=(",", ":"))
    return f"{first_line}\n# cabinet-game {VERSION} {description}\n{rest}"


def without_description(text: str) -> str:
    return _DESCRIPTION.sub("", text, 1)


def read_info(text: str, file: str, stamp: int = 0) -> GameInfo | None:
    """The description in a file or the start of one, if it has a valid one. Raises NewerVersion."""
    if replay := _REPLAY_VERSION.match(text):
        check_version(int(replay[1]), replay_text.VERSION)
    if (found := _DESCRIPTION.search(text)) is None:
        return None
    check_version(version := int(found[1]), VERSION)
    try:
        fields = json.loads(found[2].replace("\N{NO-BREAK SPACE}", " "))
        if version == 1:
            fields = _from_version_1(fields)
        elif version == 2:
            fields = _from_version_2(fields)
        fields["saved"], fields["status"] = float(fields["saved"]), Status(fields["status"])
        fields["scores"] = tuple([_score(*each) for each in fields.get("scores", ())])
        are_valid = all(map(is_valid, fields.values(), map(_TYPES.__getitem__, fields)))
        info = GameInfo(**fields, file=file, stamp=stamp)
        if are_valid and (info.id or info.origin) and 0 < info.speed <= 100:
            return info
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        pass
    return None


def is_valid(value: object, kind: type) -> bool:
    """Whether a value is of this type, and fit for a description."""
    if type(value) is not kind:
        return False
    if isinstance(value, (int, float)):
        return 0 <= value <= _LARGEST_NUMBER
    return not isinstance(value, str) or value.isprintable()


def _score(points: int, level: int, initials: str | None = None) -> Score:
    score = Score(points, level, "" if initials is None else initials)
    if not (is_valid(points, int) and is_valid(level, int) and is_valid(score.initials, str)):
        raise ValueError("not a score")
    return score


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had no id, initials or checksum."""
    scores, is_retry = fields.pop("counted"), fields.pop("is_retry", False)
    return fields | {
        "id": "",
        "origin": checksum(f"{fields['date']} {fields['saved']} {fields['score']}"),
        "status": fields["status"].replace("practice", Status.STOPPED),
        "frames": fields["frame"],
        "scores": scores,
        "practice_start": fields["start"] if is_retry else 0,
    }


def _from_version_2(fields: dict[str, Any]) -> dict[str, Any]:
    """A game from version 1 took its file's name as its id, so renamed games could share one."""
    if "origin" in fields and not GENERATED_ID.fullmatch(fields["id"]):
        fields["id"] = ""
    fields.pop("retry_of", None)
    fields["practice_start"] = fields.pop("retry_frame", 0)
    return fields
