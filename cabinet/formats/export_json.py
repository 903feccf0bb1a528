"""An export: every preference, and the text of every saved game, in one JSON file."""

import json
from typing import Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError, quoted
from cabinet.formats.saved_game import NewerFormat

VERSION: Final = 2
MAX_SIZE: Final = 64 * MEGABYTE
"""More than a browser's full storage unpacks to."""
MAX_ENTRIES: Final = 50_000
"""Of games, and of preferences."""

_MARK: Final = "cabinet-export"


class Export(NamedTuple):
    games: dict[str, str]
    """Each file's text, which has a version of its own. A name may not be safe for a file."""
    preferences: dict[str, Any]
    cabinet_json: str = '{"version": 2}'
    """Version 1 held the text of `cabinet.json`, and no preferences."""


def write(games: dict[str, str], preferences: dict[str, Any]) -> str:
    return json.dumps({_MARK: VERSION, "preferences": preferences, "games": games}, indent=1) + "\n"


def is_export(text: str) -> bool:
    """Whether it is meant to be one, even if it is damaged."""
    return f'"{_MARK}"' in text


def parse(text: str, source: str) -> Export:
    try:
        whole = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(source, error.lineno, "the export is damaged or cut short") from None
    except (ValueError, RecursionError):
        whole = None
    match whole:
        case {"cabinet-export": int(version)} if version > VERSION:
            raise NewerFormat(source)
        case {"cabinet-export": 2, "preferences": dict(preferences), "games": dict(games)}:
            export = Export(games, preferences)
        case {"cabinet-export": 1, "state": str(cabinet_json), "games": dict(games)}:
            export = Export(games, {}, cabinet_json)
        case _:
            raise InputError(source, None, "it is not an export of Cabinet's")
    for kind, entries in (("games", export.games), ("preferences", export.preferences)):
        if len(entries) > MAX_ENTRIES:
            raise InputError(source, None, f"it has more than the limit of {MAX_ENTRIES:,} {kind}")
    for name, game in export.games.items():
        if not isinstance(game, str):
            raise InputError(source, None, f"{quoted(name)} is not a saved game")
    return export
