"""Export of all that is saved, and an import that merges it and loses nothing."""

import zlib
from dataclasses import dataclass

from cabinet.formats import backup_json, saved_game, state_json
from cabinet.formats.backup_json import Backup
from cabinet.formats.files import InputError
from cabinet.formats.saved_game import GameInfo
from cabinet.formats.state_json import State
from cabinet.frontend.saves import dealt_mazes
from cabinet.frontend.saves.choices import is_choice
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.records import record_name
from cabinet.frontend.saves.retention import KEPT_OF_EACH_KIND
from cabinet.frontend.saves.store import Store
from cabinet.replay import Replay


@dataclass
class Imported:
    """Counts of the file's games, and whether any of its scores or settings could not be read."""

    added: int = 0
    known: int = 0
    unreadable: int = 0
    unsaved: int = 0
    is_damaged: bool = False


def export(store: Store, library: Library) -> str:
    texts = {game.name: library.text(game.name) for game in list(library.games())}
    games = {name: text for name, text in texts.items() if text is not None}
    return backup_json.text(Backup(state_json.text(store.state()), games))


def merge(text: str, source: str, store: Store, library: Library) -> Imported:
    """Add an export to what is here. A file that is refused, by an InputError, changes nothing."""
    backup = backup_json.parse(text, source)
    state, damage = state_json.parse(backup.state, source, is_choice)
    library.refresh()
    # Games that are kept do not count towards the library's limits, so they push none out.
    is_crowded = len(backup.games.keys() | {g.name for g in library.games()}) > KEPT_OF_EACH_KIND
    imported = Imported(is_damaged=damage is not None)
    for name, game in backup.games.items():
        try:
            info, replay = saved_game.info(game, name), Replay.parse(game)
        except InputError:
            info = None
        if info is None:
            imported.unreadable += 1
            continue
        info, is_new = _place(info, replay, library)
        _rename_records(state, name, info.name)
        if not is_new:
            imported.known += 1
            continue
        here = library.get(info.name)
        kept = info.kept or is_crowded or (here is not None and here.kept)
        try:
            library.take_in(info._replace(kept=kept), game)
            imported.added += 1
        except OSError:
            imported.unsaved += 1
    dealt = store.choice(dealt_mazes.CHOICE, [])
    if more := [maze for maze in state.choices.get(dealt_mazes.CHOICE, []) if maze not in dealt]:
        store.choose(dealt_mazes.CHOICE, more + dealt)
    store.merge(state)
    store.flush()
    return imported


def _place(info: GameInfo, replay: Replay, library: Library) -> tuple[GameInfo, bool]:
    """The game under the name that it has here, and whether it adds anything.

    A game that was played further replaces its own beginning. One that was played on in both
    places becomes two games.
    """
    while (here := library.load(info.name)) is not None:
        _, ours = here
        if _begins_with(ours, replay):
            return info, False
        if _begins_with(replay, ours):
            break
        checksum = zlib.crc32((info.name + str(replay)).encode())
        info = info._replace(name=f"{info.name[:40]}-{checksum:08x}")
    return info, True


def _begins_with(replay: Replay, start: Replay) -> bool:
    beginning = replay.copy()
    beginning.truncate(len(start))
    return beginning == start


def _rename_records(state: State, game: str, new_name: str) -> None:
    for player in (1, 2):
        if record := state.records.pop(record_name(game, player), None):
            state.records[record_name(new_name, player)] = record._replace(game=new_name)
