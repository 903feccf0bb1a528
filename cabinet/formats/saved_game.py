"""A saved game: an ordinary replay whose second line is a comment that describes the game.

Version 1 had no id, initials or checksum. Such a game takes its file's name as its id.
"""

import json
import os
import re
import zlib
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Any, Final, NamedTuple

from cabinet.formats import replay_text
from cabinet.formats.files import InputError

VERSION: Final = 3
HEAD_SIZE: Final = 2000
"""Cabinet writes the description within this many characters of the start."""
UNKNOWN_GAME: Final = "?"
"""Version 1 marked a retry, but did not say of which game."""

_DESCRIPTION: Final = re.compile(r"^# cabinet-game (\d{1,9}) (.*)\n", re.MULTILINE)
_REPLAY_VERSION: Final = re.compile(r"cabinet-replay (\d{1,9})\b")
_LARGEST_NUMBER: Final = 10**12


class NewerFormat(InputError):
    """The file was written by a later release."""

    def __init__(self, source: str) -> None:
        super().__init__(source, None, "written by a newer Cabinet")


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
    """What one player scored while the game counted for the top ten."""

    points: int
    level: int
    initials: str | None = None
    """None until the player has been asked. An earlier release's score may have an empty string."""


class GameInfo(NamedTuple):
    id: str
    """Every copy of a game has the same id, whatever its file is called."""
    date: str
    """When it began, in local time: 2026-12-25 15:30."""
    saved: float
    """When it was last played, in seconds since 1970."""
    status: Status
    settings: str
    """The key of the top ten that it plays for."""
    score: int = 0
    level: int = 0
    start: int = 0
    """The frame at which the game begins."""
    frame: int = 0
    """The frame at which it was left. After a rewind the replay goes on past that."""
    frames: int = 0
    """The replay's length. An old high score has no replay, and so 0."""
    checksum: int = 0
    """Of the replay's text, as Cabinet wrote it."""
    revision: int = 0
    """Goes up at each save. It is 0 if the file has no description of the current version."""
    counts: bool = False
    """Whether it is a game that can go on, and not practice or a game that practice changed."""
    scores: tuple[Score, ...] = ()
    retry_of: str = ""
    """For a retry after a rewind, the id of the original game."""
    retry_frame: int = 0
    """The frame at which a retry left the game before it."""
    autopilot: bool = False
    kept: bool = False
    """Whether Clear out must spare it."""
    origin: int = 0
    """For a game from version 1, a checksum by which to know its copies under other names."""
    speed: int = 100
    """The per cent of the arcade's speed at which it is played."""
    file: str = ""
    """Its name in storage. This is not part of the description."""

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


_DEFAULTS: Final = GameInfo._field_defaults
_TYPES: Final = {**GameInfo.__annotations__, "scores": tuple}


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


def plain_name(name: str) -> str:
    """A name that is safe for a file, without whatever `variant_of` has added."""
    return re.sub("[^A-Za-z0-9_-]", "_", name.partition("--")[0]).lstrip("_-")[:60] or "game"


def variant_of(file: str) -> str:
    """An unused name for another copy of the game in this file."""
    path = PurePosixPath(file)
    return str(path.with_stem(f"{plain_name(path.stem)}--{os.urandom(4).hex()}"))


def write(info: GameInfo, replay: str) -> str:
    """The file for a game, given its replay's text."""
    # These two count up from whatever an imported file has claimed.
    saved, revision = min(info.saved, _LARGEST_NUMBER), min(info.revision, _LARGEST_NUMBER)
    info = info._replace(saved=saved, revision=revision, file="")
    fields = {name: value for name, value in info._asdict().items() if value != _DEFAULTS.get(name)}
    first_line, _, rest = replay.partition("\n")
    description = json.dumps(fields, separators=(",", ":"))
    return f"{first_line}\n# cabinet-game {VERSION} {description}\n{rest}"


def without_description(text: str) -> str:
    return _DESCRIPTION.sub("", text, 1)


def read_info(text: str, file: str) -> GameInfo | None:
    """The description in a file or the start of one, or None if there is no valid one."""
    replay, found = _REPLAY_VERSION.match(text), _DESCRIPTION.search(text)
    if (replay and int(replay[1]) > replay_text.VERSION) or (found and int(found[1]) > VERSION):
        raise NewerFormat(file)
    if found is None:
        return None
    try:
        fields = json.loads(found[2])
        if found[1] == "1":
            fields = _from_version_1(fields, file) | {"checksum": checksum(found[2])}
        fields["saved"], fields["status"] = float(fields["saved"]), Status(fields["status"])
        fields["scores"] = tuple([_score(*each) for each in fields.get("scores", ())])
        if all(is_valid(value, _TYPES[name]) for name, value in fields.items()):
            return GameInfo(**fields, file=file)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        pass
    return None


def is_valid(value: object, kind: type) -> bool:
    """Whether a value is of this type, and fit for a description."""
    if type(value) is not kind:
        return False
    if isinstance(value, str):
        return value.isprintable()
    return not isinstance(value, int | float) or 0 <= value <= _LARGEST_NUMBER


def _score(points: int, level: int, initials: str | None) -> Score:
    has_valid_initials = initials is None or is_valid(initials, str)
    if not (is_valid(points, int) and is_valid(level, int) and has_valid_initials):
        raise ValueError("not a score")
    return Score(points, level, initials)


def _from_version_1(fields: dict[str, Any], file: str) -> dict[str, Any]:
    status = fields["status"].replace("practice", Status.STOPPED)
    initials = None if status == Status.UNFINISHED and fields["counts"] else ""
    scores = [(*each, initials) for each in fields.pop("counted")]
    retry_of = UNKNOWN_GAME if fields.pop("is_retry", False) else ""
    return fields | {
        "id": plain_name(PurePosixPath(file).stem),
        "origin": checksum(f"{fields['date']} {fields['saved']} {fields['score']}"),
        "status": status,
        "frames": fields["frame"],
        "counts": fields["counts"] and status != Status.OVER,
        "scores": scores,
        "retry_of": retry_of,
        "retry_frame": fields["start"] if retry_of else 0,
    }
