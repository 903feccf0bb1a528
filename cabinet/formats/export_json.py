"""An export: every saved game, preference and result, in one JSON file."""

import json
from typing import Any, Final, NamedTuple

from cabinet.formats.files import MEGABYTE, InputError, quoted
from cabinet.formats.header import check_version

VERSION: Final = 3
MAX_SIZE: Final = 256 * MEGABYTE
MAX_ENTRIES: Final = 200_000

_MARK: Final = "cabinet-export"


class Export(NamedTuple):
    games: dict[str, str]
    """Each file's text, which has a version of its own. A name may not be safe for a file."""
    preferences: dict[str, Any]
    results: dict[str, Any]
    cabinet_json: str = '{"version": 2}'
    """Version 1 held the text of `cabinet.json`, and no preferences."""


def write(games: dict[str, str], preferences: dict[str, Any], results: dict[str, Any]) -> bytes:
    whole = {_MARK: VERSION, "preferences": preferences, "results": results, "games": games}
    return f"{json.dumps(whole, indent=1)}\n".encode()


def parse(content: bytes, source: str) -> Export:
    """Raises InputError or NewerVersion."""
    if len(content) > MAX_SIZE:
        raise InputError(source, None, f"it is larger than the limit of {MAX_SIZE // MEGABYTE} MB")
    try:
        whole = json.loads(content.decode(json.detect_encoding(content), "replace"))
    except json.JSONDecodeError as error:
        if _MARK in error.doc:
            raise InputError(source, error.lineno, "the export is damaged or cut short") from None
        whole = None
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, dict) and type(whole.get(_MARK)) is int:
        check_version(whole[_MARK], VERSION)
    match whole:
        case {"cabinet-export": 3, "preferences": dict(), "results": dict(), "games": dict(games)}:
            export = Export(games, whole["preferences"], whole["results"])
        case {"cabinet-export": 2, "preferences": dict(preferences), "games": dict(games)}:
            export = Export(games, preferences, {})
        case {"cabinet-export": 1, "state": str(cabinet_json), "games": dict(games)}:
            export = Export(games, {}, {}, cabinet_json)
        case _:
            raise InputError(source, None, "it is not an export of Cabinet's")
    if sum(map(len, export[:3])) > MAX_ENTRIES:
        raise InputError(source, None, f"it has more than the limit of {MAX_ENTRIES:,} entries")
    for name, game in export.games.items():
        if not isinstance(game, str):
            raise InputError(source, None, f"{quoted(name)} is not a saved game")
    return export
