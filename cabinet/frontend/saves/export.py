"""Exporting everything that is saved, and importing that as a union that loses nothing."""

from dataclasses import dataclass
from pathlib import PurePosixPath

from cabinet.formats import cabinet_json, export_json, saved_game
from cabinet.formats.saved_game import NewerFormat, variant_of
from cabinet.frontend.saves import game_file, migration
from cabinet.frontend.saves.game_file import file_name
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.preferences import Preferences, is_valid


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
    contents, damage = cabinet_json.parse(old_text or '{"version": 2}', source)
    values |= migration.preferences_of(contents)
    valid = {name: value for name, value in values.items() if is_valid(name, value)}
    imported = Imported(is_damaged=damage is not None or len(valid) < len(values))
    library.refresh()
    for name, game in games.items():
        _add_game(file_name(name), game.encode(errors="replace").decode(), library, imported)
    migration.add_records(contents, library)
    imported.preferences_taken, imported.preferences_skipped = preferences.add_missing(valid)
    return imported


def _add_game(file: str, text: str, library: Library, imported: Imported) -> None:
    try:
        info = saved_game.read_info(text, file) or game_file.undescribed(text, file)
    except NewerFormat:
        imported.unreadable += 1
        return
    game = game_file.read(info, text)
    if not (game.has_replay or info.scores):
        imported.unreadable += 1
        return
    before = library.forks(info.id)
    holder = library.add(game, text)
    if len(library.forks(info.id)) > len(before):
        imported.added += 1
    elif all(holder.frames != each.frames for each in before):
        imported.extended += 1
    else:
        imported.known += 1


def _stem(file: str) -> str:
    return PurePosixPath(file).stem
