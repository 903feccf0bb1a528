"""What releases 1.0 and 1.1 stored: `cabinet.json` and `last-game.replay`.

Their contents are added as an import's are, so doing it twice changes nothing. The old files are
renamed only when everything that came from them has been written.
"""

from typing import Any, Final

from cabinet.formats import cabinet_json, saved_game
from cabinet.formats.cabinet_json import Contents, Record
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, NewerFormat, Score, Status, checksum, plain_name
from cabinet.frontend.saves import game_file
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.game_file import LoadedGame
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.preferences import DEALT_MAZE, PROGRESS, Preferences
from cabinet.replay import Replay
from cabinet.timeline import Timeline

_CABINET_JSON: Final = "cabinet.json"
_LAST_GAME: Final = "last-game.replay"
_STILL_COUNTS: Final = "# This game still counts for the high score.\n"
"""The last line of `last-game.replay`, if that was so."""


def migrate(files: Files, library: Library, preferences: Preferences) -> dict[str, str]:
    """Returns the old files to set aside once nothing is unsaved, each with the reason."""
    migrated = {}
    for name, limit in ((_LAST_GAME, MAX_SIZE), (_CABINET_JSON, cabinet_json.MAX_SIZE)):
        if (text := files.read(name, limit)) is None:
            continue
        try:
            if name == _LAST_GAME:
                damage = _add_last_game(text, library)
            else:
                contents, damage = cabinet_json.parse(text, name)
                add_records(contents, library)
                *_, invalid = preferences.add_missing(preferences_of(contents))
                damage = damage or ("a choice has a bad value" if invalid else None)
        except NewerFormat as error:
            files.warn_newer(error)
            continue
        if damage:
            files.warn(name, "A SAVE IS DAMAGED", f"damaged ({damage}); the rest of it is used")
        migrated[name] = "damaged" if damage else "migrated"
    if migrated:
        preferences.refresh(everything=True)  # Another cabinet may have just done the same.
    files.flush()
    return migrated


def preferences_of(contents: Contents) -> dict[str, Any]:
    values = contents.choices | {PROGRESS + k: v for k, v in contents.progress.items()}
    dealt = values.pop("dealt_mazes", [])
    for age, maze in enumerate(dealt if isinstance(dealt, list) else []):
        match maze:
            case [style, seed, str(code)]:
                values[DEALT_MAZE + code] = [style, seed, -age]
    return values


def add_records(contents: Contents, library: Library) -> None:
    """Put each score and its initials into its game's file, or into a file with no input."""
    by_game: dict[str, dict[int, Record]] = {}
    # A game that was renamed under release 1.1 has a second record, with no initials.
    for name, record in sorted(contents.records.items(), key=lambda pair: bool(pair[1].initials)):
        if record.score:
            id = plain_name(record.game or f"score-{checksum(record.settings):08x}-{record.score}")
            player = 2 if name.endswith(" player 2") else 1
            by_game.setdefault(library.aliases.get(id, id), {})[player] = record
    signed = {id for id, records in by_game.items() if any(r.initials for r in records.values())}
    unclaimed = [game for game in reversed(library.games()) if game.id not in signed]
    for id, records in sorted(by_game.items()):
        scores = [Score(0, 0)] * max(records)
        for player, record in records.items():
            scores[player - 1] = Score(record.score, record.level, record.initials)
        points, level, _ = max(scores, key=lambda score: score.points)
        info = GameInfo(id, record.date, 0.0, Status.OVER, record.settings, points, level)
        # A record named its game by the file, which the player may have renamed since.
        renamed = (game for game in unclaimed if _made(game, player, record))
        if not library.forks(id) and (game := next(renamed, None)) is not None:
            unclaimed.remove(game)
            info = info._replace(id=game.id)
        library.add(LoadedGame(info._replace(scores=tuple(scores), revision=1), Replay()))


def _made(game: GameInfo, player: int, record: Record) -> bool:
    """Release 1.0's high scores have no date, and only its last game can have made one."""
    points = [score.points for score in game.scores[player - 1 : player]]
    is_then = game.date == record.date if record.game else game.id.startswith("last-game")
    return is_then and (game.settings, points) == (record.settings, [record.score])


def _add_last_game(text: str, library: Library) -> str | None:
    """Returns what is wrong with the file, if anything is."""
    saved_game.read_info(text, _LAST_GAME)  # This raises if a later release wrote it.
    blank = library.new_game("")._replace(id=f"last-game-{checksum(text):08x}")
    game = game_file.read(blank, text)
    if game.replay and not library.forks(blank.id):
        info = game_file.describe(blank, Timeline(game.replay), counts=text.endswith(_STILL_COUNTS))
        status = Status.UNFINISHED if info.status is Status.LEFT else info.status
        library.save(info._replace(status=status), game.replay)
    return game.damage
