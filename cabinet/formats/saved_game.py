"""A game in the library: an ordinary replay whose second line is a remark that describes it."""

import json
import re
from enum import StrEnum
from typing import Final, NamedTuple

from cabinet.formats import replay_text
from cabinet.formats.state_json import NewerFormat

VERSION: Final = 1
HEAD: Final = 1000
"""The description lies within so many characters of the start."""
STILL_COUNTS: Final = "# This game still counts for the high score.\n"
"""How `last-game.replay`, which had no description, ended if that was so."""

_FIRST_LINE: Final = 100
"""The description goes before a longer first line, and not after it."""
_DESCRIPTION: Final = re.compile(r"^# cabinet-game (\d{1,9}) (.*)\n", re.MULTILINE)
_REPLAY_VERSION: Final = re.compile(r"cabinet-replay (\d{1,9})\b")


class Status(StrEnum):
    UNFINISHED = "unfinished"
    LEFT = "left"
    """Unfinished, but the player chose to start another."""
    PRACTICE = "practice"
    """Unfinished, and either the autopilot's own or what a game was before a rewind."""
    OVER = "over"


class GameInfo(NamedTuple):
    name: str
    date: str
    """When it began, in local time: 2026-12-25 15:30."""
    saved: float
    """When it was last played, in seconds since 1970."""
    status: Status
    score: int
    level: int
    start: int
    """The frame at which the game begins."""
    frame: int
    """Where it was left. After a rewind the replay goes on past that."""
    settings: str
    """Which top ten it plays for."""
    counts: bool
    """Whether it still counts for that."""
    counted: tuple[tuple[int, int], ...]
    """Each player's score and level when it last counted."""
    kept: bool = False
    is_retry: bool = False
    """Whether it branched from another game after a rewind."""


def text(info: GameInfo, replay: str) -> str:
    """A replay's text with this description, in place of any that it had."""
    fields = info._asdict()
    del fields["name"]
    head = _DESCRIPTION.sub("", replay[:HEAD], 1)
    second_line = head.find("\n", 0, _FIRST_LINE) + 1
    description = f"# cabinet-game {VERSION} {json.dumps(fields)}\n"
    return f"{head[:second_line]}{description}{head[second_line:]}{replay[HEAD:]}"


def info(head: str, name: str) -> GameInfo | None:
    """What the start of a file says of its game, or None if it has no sound description."""
    replay, found = _REPLAY_VERSION.match(head), _DESCRIPTION.search(head[:HEAD])
    if (replay and int(replay[1]) > replay_text.VERSION) or (found and int(found[1]) > VERSION):
        raise NewerFormat(name)
    if found is None:
        return None
    try:
        fields = json.loads(found[2])
        counted = tuple((int(score), int(level)) for score, level in fields.pop("counted"))
        kinds = GameInfo.__annotations__
        return GameInfo(name, counted=counted, **{k: kinds[k](v) for k, v in fields.items()})
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError):
        return None
