"""Exporting everything that is saved, and importing that as a union that loses nothing."""

from collections import Counter
from pathlib import Path
from typing import Final

from cabinet.formats import cabinet_json, export_json, saved_game
from cabinet.formats.files import InputError, StrPath
from cabinet.formats.header import NewerVersion
from cabinet.formats.saved_game import file_name
from cabinet.frontend.saves import migration
from cabinet.frontend.saves.games import LoadedGame, undescribed
from cabinet.frontend.saves.library import Library, upgraded
from cabinet.frontend.saves.saves import Saves

FILE_NAME: Final = "cabinet-%Y-%m-%d-%H%M.json"
"""For `time.strftime`."""


def read_file(path: StrPath) -> bytes:
    """One byte past the limit is enough for it to be refused."""
    with Path(path).open("rb") as file:
        return file.read(export_json.MAX_SIZE + 1)


def export(saves: Saves) -> bytes:
    """All that is in storage, whichever cabinet saved it, and all that is only in memory."""
    saves.flush()
    saves.library.refresh()
    games = saves.library.texts()
    return export_json.write(games, saves.preferences.stored(), saves.results.stored())


def import_export(saves: Saves, content: bytes, source: str) -> str:
    """Returns what to tell the player. A bad file is an InputError, and changes nothing."""
    try:
        games, values, results, old_text = export_json.parse(content, source)
        old = cabinet_json.parse(old_text)
    except NewerVersion as error:
        raise InputError(source, None, str(error)) from None
    saves.flush()
    sentences = [_counted("Games", _add_games(games, saves.library))]
    migration.add_scores(old.scores, saves.library)
    taken, different, invalid = saves.preferences.add_missing(
        values | migration.preferences_of(old)
    )
    sentences.append(_counted("Settings", {"taken": taken, "left as set here": different}))
    added, _, invalid_results = saves.results.add_missing(results)
    if added:
        sentences.append(f"Results: {added} added.")
    if old.damage or invalid or invalid_results:
        sentences.append("Some of the file's scores or settings are damaged.")
    saves.flush()
    if saves.has_unsaved:
        sentences.append("Not all of it can be stored: keep the file.")
    return " ".join(sentences)


def _add_games(texts: dict[str, str], library: Library) -> dict[str, int]:
    """It counts games and not files, since a game may come in several copies."""
    library.refresh()
    before, intact, keys, unreadable = library.games(), [], [], 0
    for name, text in texts.items():
        text = text.encode(errors="replace").decode()
        if (game := _read(text, file_name(name))) is None:
            unreadable += 1
            continue
        keys.append(game.info.origin or game.info.id)
        if not game.is_intact:
            library.add_as_it_is(game.info, text)
        if game.is_intact or not game.info.id:
            intact.append(upgraded(game, migration.with_id(game.info)))
    library.add(intact)
    after = library.games()
    added = max(len(after) - len(before), 0)
    lengths = Counter((game.origin or game.id, game.frames) for game in after)
    extended = max(
        (lengths - Counter((g.origin or g.id, g.frames) for g in before)).total() - added, 0
    )
    matched = (Counter(keys) & Counter(game.origin or game.id for game in after)).total()
    known = max(matched - added - extended, 0)
    return {
        "added": added,
        "played further": extended,
        "already here": known,
        "unreadable": unreadable,
    }


def _read(text: str, file: str) -> LoadedGame | None:
    try:
        game = LoadedGame(saved_game.read_info(text, file) or undescribed(text, file), text)
    except NewerVersion:
        return None
    return game if game.is_intact or game.has_replay or game.info.scores else None


def _counted(what: str, counts: dict[str, int]) -> str:
    parts = [f"{count} {how}" for how, count in counts.items() if count]
    return f"{what}: {', '.join(parts) or 'none new'}."
