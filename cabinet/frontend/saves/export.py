"""Exporting everything that is saved, and importing that as a union that loses nothing."""

from collections import Counter
from dataclasses import dataclass
from pathlib import PurePosixPath

from cabinet.formats import cabinet_json, export_json, saved_game
from cabinet.formats.saved_game import NewerFormat, variant_of
from cabinet.frontend.saves import game_file, migration
from cabinet.frontend.saves.game_file import LoadedGame, file_name
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.preferences import Preferences


@dataclass
class Imported:
    """Counts of what became of an export's games and preferences."""

    added: int = 0
    extended: int = 0
    """Games that had been played further than the copy here."""
    known: int = 0
    unreadable: int = 0
    preferences_taken: int = 0
    preferences_skipped: int = 0
    """Those that are set differently here."""
    is_damaged: bool = False
    """Whether any of its scores or preferences could not be read."""


def export(library: Library, preferences: Preferences) -> str:
    """All that is in storage, whichever cabinet saved it, and all that is only in memory."""
    library.refresh()
    games: dict[str, str] = {}
    for info, text in library.texts():
        file = file_name(info.id)
        games[_stem(variant_of(file) if _stem(file) in games else file)] = text
    return export_json.write(games, preferences.stored())


def import_export(text: str, source: str, library: Library, preferences: Preferences) -> Imported:
    """Raises InputError, having changed nothing, if the file as a whole cannot be used."""
    games, values, old_text = export_json.parse(text, source)
    contents, damage = cabinet_json.parse(old_text, source)
    imported = _add_games(games, library)
    migration.add_records(contents, library)
    taken, skipped, invalid = preferences.add_missing(values | migration.preferences_of(contents))
    imported.preferences_taken, imported.preferences_skipped = taken, skipped
    imported.is_damaged = damage is not None or invalid > 0
    return imported


def _add_games(texts: dict[str, str], library: Library) -> Imported:
    """It counts games and not files, since a game may come in several copies."""
    library.refresh()
    imported, files = Imported(), Counter[str]()
    lengths: dict[str, list[int]] = {}
    for name, text in texts.items():
        text = text.encode(errors="replace").decode()
        if (game := _read(file_name(name), text)) is None:
            imported.unreadable += 1
            continue
        info = library.identify(game.info)
        files[info.id] += 1
        lengths.setdefault(info.id, [fork.frames for fork in library.forks(info.id)])
        if game.is_ours:
            library.add(game._replace(info=info))
        else:
            library.add_as_it_is(info, text)
    for id, before in lengths.items():
        after = [fork.frames for fork in library.forks(id)]
        added = max(len(after) - len(before), 0)
        extended = (Counter(before) - Counter(after)).total()
        imported.added += added
        imported.extended += extended
        imported.known += max(min(files[id], len(after)) - added - extended, 0)
    return imported


def _read(file: str, text: str) -> LoadedGame | None:
    try:
        info = saved_game.read_info(text, file) or game_file.undescribed(text, file)
    except NewerFormat:
        return None
    game = game_file.read(info, text)
    return game if game.has_replay or info.scores else None


def _stem(file: str) -> str:
    return PurePosixPath(file).stem
