"""An export: the text of `cabinet.json` and of every saved game, in one JSON file."""

import json
import re
from typing import Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError, quoted

VERSION: Final = 1
MAX_SIZE: Final = 16 * MEGABYTE
"""Three times what a browser lets a site store."""
MAX_GAMES: Final = 5000

_MARK: Final = "cabinet-export"
_NAME: Final = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,79}")
"""A game's name becomes a file's."""


class Backup(NamedTuple):
    state: str
    games: dict[str, str]
    """By name. These texts and the state's carry versions of their own."""


def text(backup: Backup) -> str:
    return json.dumps({_MARK: VERSION, **backup._asdict()}, indent=1) + "\n"


def is_backup(text: str) -> bool:
    """Whether it is meant as one, sound or not."""
    return f'"{_MARK}"' in text


def parse(text: str, source: str) -> Backup:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as fault:
        raise InputError(source, fault.lineno, "the export is damaged or cut short") from None
    except (ValueError, RecursionError):
        whole = None
    match whole:
        case {"cabinet-export": int(version)} if version > VERSION:
            raise InputError(source, None, "written by a newer Cabinet")
        case {"cabinet-export": 1, "state": str(state), "games": dict(games)}:
            _check(games, source)
            return Backup(state, games)
    raise InputError(source, None, "it is not an export of Cabinet's")


def _check(games: dict[str, object], source: str) -> None:
    if len(games) > MAX_GAMES:
        raise InputError(source, None, f"it has more than the limit of {MAX_GAMES:,} games")
    for name, game in games.items():
        if not (_NAME.fullmatch(name) and isinstance(game, str)):
            raise InputError(source, None, f"{quoted(name)} is not a saved game")
