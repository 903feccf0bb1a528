"""What releases 1.0 and 1.1 stored: `cabinet.json` and `last-game.replay`.

Their contents are added as an import's are, so doing it twice changes nothing. The old files are
renamed only when everything that came from them has been written.
"""

from typing import Any, Final

from cabinet.formats import cabinet_json, saved_game
from cabinet.formats.cabinet_json import Contents, Record
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, NewerFormat, Score, Status, checksum, plain_name
from cabinet.frontend.play.checkpoints import timeline_of
from cabinet.frontend.saves import game_file
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.game_file import LoadedGame
from cabinet.frontend.saves.library import Library
from cabinet.frontend.saves.preferences import DEALT_MAZE, PROGRESS, Preferences, is_valid
from cabinet.replay import Replay

_CABINET_JSON: Final = "cabinet.json"
_LAST_GAME: Final = "last-game.replay"
_STILL_COUNTS: Final = "# This game still counts for the high score.\n"
"""The last line of `last-game.replay`, if that was so."""


def migrate(files: Files, library: Library, preferences: Preferences) -> None:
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
                values = preferences_of(contents)
                valid = {key: value for key, value in values.items() if is_valid(key, value)}
                preferences.add_missing(valid)
                damage = damage or (None if valid == values else "a choice has a bad value")
        except NewerFormat as error:
            files.warn_newer(error)
            continue
        if damage:
            files.warn(name, "A SAVE IS DAMAGED", f"damaged ({damage}); the rest of it is used")
        migrated[name] = "damaged" if damage else "migrated"
    files.flush()
    if not files.has_unsaved:
        for name, reason in migrated.items():
            files.set_aside(name, reason)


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
    named = {plain_name(record.game) for record in contents.records.values()}
    by_game: dict[str, dict[int, Record]] = {}
    for name, record in contents.records.items():
        if record.score and f"{record.settings}{record.date}{record.initials}".isprintable():
            player = 2 if name.endswith(" player 2") else 1
            by_game.setdefault(_id_of(record, player, library, named), {})[player] = record
    for id, records in by_game.items():
        scores = [Score(0, 0)] * max(records)
        for player, record in records.items():
            scores[player - 1] = Score(record.score, record.level, record.initials)
        points, level, _ = max(scores, key=lambda score: score.points)
        info = GameInfo(id, record.date, 0.0, Status.OVER, record.settings, points, level)
        library.add(LoadedGame(info._replace(scores=tuple(scores), revision=1), Replay()))


def _id_of(record: Record, player: int, library: Library, named: set[str]) -> str:
    """A record named its game by the file, which the player may have renamed since."""
    id = plain_name(record.game)
    if not library.forks(id):
        for game in library.games():
            score = game.scores[player - 1 : player]
            is_same = game.settings == record.settings and score and score[0].points == record.score
            # Release 1.0 had one high score, with no date, which its last game may have made.
            is_then = game.date == record.date if record.game else game.id.startswith("last-game")
            if is_same and is_then and game.id not in named:
                return game.id
    return id if record.game else f"score-{checksum(record.settings):08x}-{record.score}"


def _add_last_game(text: str, library: Library) -> str | None:
    """Returns what is wrong with the file, if anything is."""
    saved_game.read_info(text, _LAST_GAME)  # This raises if a later release wrote it.
    blank = library.new_game("")._replace(id=f"last-game-{checksum(text):08x}")
    game = game_file.read(blank, text)
    if game.replay and not library.forks(blank.id):
        info = game_file.describe(
            blank, timeline_of(game.replay), counts=text.endswith(_STILL_COUNTS)
        )
        status = Status.UNFINISHED if info.status is Status.LEFT else info.status
        library.save(info._replace(status=status), game.replay)
    return game.damage
