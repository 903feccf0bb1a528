"""What releases 1.0 and 1.1 stored: `cabinet.json`, `last-game.replay`, and games with no id.

Their contents are added as an import's are, so doing it twice changes nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath
from typing import Any, Final

from cabinet.formats import cabinet_json, saved_game
from cabinet.formats.cabinet_json import OldSaves, OldScore
from cabinet.formats.header import NewerVersion
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GENERATED_ID, GameInfo, Score, Status, checksum, file_name
from cabinet.frontend.saves.files import DAMAGED, Files
from cabinet.frontend.saves.games import LoadedGame
from cabinet.frontend.saves.library import Library, describe, upgraded
from cabinet.frontend.saves.preferences import GENERATED_MAZE, PROGRESS, Preferences
from cabinet.frontend.saves.top_ten import PLACES
from cabinet.replay import Replay
from cabinet.work import finish

_CABINET_JSON: Final = "cabinet.json"
_LAST_GAME: Final = "last-game.replay"
_STILL_COUNTS: Final = "# This game still counts for the high score.\n"
"""The last line of `last-game.replay`, if that was so."""


def migrate(files: Files, library: Library, preferences: Preferences) -> dict[str, str]:
    """Returns the old files to set aside once nothing is unsaved, each with the reason."""
    old = [game for game in reversed(library.games()) if not game.id]
    mended = zip(map(library.load, old), _mended(old, library, files), strict=True)
    library.add([upgraded(game, with_id(info)) for game, info in mended if game is not None])
    migrated, scores = {}, {}
    for name, limit in ((_LAST_GAME, MAX_SIZE), (_CABINET_JSON, cabinet_json.MAX_SIZE)):
        if (text := files.read(name, limit)) is None:
            continue
        try:
            if name == _LAST_GAME:
                damage = _add_last_game(text, library)
            else:
                contents = cabinet_json.parse(text)
                scores = contents.scores
                *_, invalid = preferences.add_missing(preferences_of(contents))
                damage = contents.damage or ("a choice has a bad value" if invalid else "")
        except NewerVersion as error:
            files.warn_newer(name, error)
            continue
        if damage:
            files.warn(name, DAMAGED, f"damaged ({damage}); the rest of it is used")
        migrated[name] = "damaged" if damage else "migrated"
    add_scores(scores, library)
    preferences.refresh(everything=True)  # Another cabinet may have just done the same.
    files.flush()
    return migrated


def with_id(game: GameInfo) -> GameInfo:
    """An old game's id is the name that release 1.1 gave its file, if a copy still has that."""
    names = (GENERATED_ID.match(PurePosixPath(file).name) for file in (game.file, *game.copies))
    id = game.id or next((name[0] for name in names if name), f"old-{game.origin:08x}")
    # The copy with the id must outrank the file that it is made from.
    return game._replace(id=id, revision=game.revision + bool(game.revision and not game.id))


def preferences_of(contents: OldSaves) -> dict[str, Any]:
    values = contents.choices | {PROGRESS + k: v for k, v in contents.progress.items()}
    mazes = values.pop("dealt_mazes", [])
    for age, maze in enumerate(mazes if isinstance(mazes, list) else []):
        match maze:
            case [style, seed, str(code)]:
                values[GENERATED_MAZE + code] = [style, seed, -age]
    return values


def add_scores(scores: dict[str, OldScore], library: Library) -> None:
    """Put each old score and its initials into its game's file, or into a file with no input.

    Such a file is joined to its game if that turns up later, as it may in a synced folder.
    """
    games = [game for game in reversed(library.games()) if game.frames]
    ids, new = {game.id for game in games}, []
    old_games = [game for game in games if game.origin or game.id.startswith("last-game")]
    unclaimed = [game for game in old_games if not GENERATED_ID.match(game.id)]
    waiting = [game for game in library.games() if game.scores and not game.frames]
    for score in waiting + _as_games(scores):
        # Release 1.1 gave a renamed game a second score, under its new name.
        is_first = GENERATED_ID.match(score.id)
        candidates = [] if score.id in ids else unclaimed if is_first else old_games
        game = next((each for each in candidates if _has_made(each, score)), None)
        if game is not None:
            if is_first:
                unclaimed.remove(game)
            score = score._replace(id=game.id)
        if not score.file:
            new.append(upgraded(LoadedGame(score, str(Replay())), score))
        elif game is not None:
            library.rewrite(score)
    library.add(new)


def _as_games(entries: dict[str, OldScore]) -> list[GameInfo]:
    """The old top tens, as a game with no input for each game that they name."""
    by_game: dict[object, dict[int, OldScore]] = {}
    for name, old in entries.items():
        if old.score:
            by_game.setdefault(old.game or old, {})[2 if name.endswith(" player 2") else 1] = old
    games = []
    for players in by_game.values():
        scores = [Score(0, 0)] * max(players)
        for player, old in players.items():
            scores[player - 1] = Score(old.score, old.level, old.initials)
        points, level, _ = max(scores)
        found = GENERATED_ID.match(old.game)
        id = found[0] if found else f"score-{checksum(old.settings + old.game):08x}-{points}"
        info = GameInfo(id, old.date, 0.0, Status.OVER, old.settings, points, level)
        games.append(info._replace(scores=tuple(scores)))
    return sorted(games, key=lambda game: game.id)


def _has_made(game: GameInfo, score: GameInfo) -> bool:
    """Whether a score that names no file here is this game's, whose file has been renamed."""
    # Release 1.0's scores have no date, and only its last game can have made one.
    is_then = game.date == score.date if score.date else game.id.startswith("last-game")
    is_same = len(game.scores) >= len(score.scores) and all(
        ours.points == old.points and len({ours.initials, old.initials} - {""}) < 2
        for ours, old in zip(game.scores, score.scores, strict=False)
        if old.points
    )
    return is_then and is_same and game.settings == score.settings


def _mended(games: list[GameInfo], library: Library, files: Files) -> Iterator[GameInfo]:
    """Release 1.2 gave one of several renamed games the best score and first initials of them all.

    That happened if their names differed only in letters outside ASCII, or after a `--`. The true
    scores are in the `cabinet.json` that it set aside.
    """
    scores = sorted(
        _scores_set_aside(files), key=lambda old: (-old.score, not old.scores[-1].initials)
    )
    old_points = {each.points for old in scores for each in old.scores}
    old_initials = {"", *(each.initials for old in scores for each in old.scores)}
    names = [file_name(PurePosixPath(game.file).stem) for game in games]
    final_scores, unused = {(game.date, game.score) for game in library.games()}, scores.copy()
    for game, name in zip(games, names, strict=True):
        fitting = [old for old in unused if (old.date, old.settings) == (game.date, game.settings)]
        # Unless it is its final score, a game's own is one that no game of that minute ended on.
        exact = (old for old in fitting if old.score == game.score)
        other = (old for old in fitting if (old.date, old.score) not in final_scores)
        own = None if game.practice_start else next(exact, None) or next(other, None)
        is_shared = names.count(name) > 1
        is_suspect = game.revision and (is_shared or game.points > game.score)
        if is_suspect and game.points in old_points - {game.score, own and own.score}:
            better = [s for s in scores if s.settings == game.settings and s.score >= game.score]
            was_pushed_out = len(better) >= PLACES and not game.practice_start
            unnamed = (Score(game.score, game.level),) if was_pushed_out else ()
            game = game._replace(scores=own.scores if own else unnamed)
        elif own is not None and is_shared:
            mended = list(game.scores)
            for player, (now, then) in enumerate(zip(game.scores, own.scores, strict=False)):
                if now.initials in old_initials:  # Any others were typed later.
                    mended[player] = now._replace(initials=then.initials)
            game = game._replace(scores=tuple(mended))
        if own is not None:
            unused.remove(own)
        yield game


def _scores_set_aside(files: Files) -> Iterator[GameInfo]:
    for number in count(1):
        if not (text := files.read(f"{_CABINET_JSON}.migrated-{number}", cabinet_json.MAX_SIZE)):
            return
        with suppress(NewerVersion):
            yield from _as_games(cabinet_json.parse(text).scores)


def _add_last_game(text: str, library: Library) -> str:
    """Returns what is wrong with the file, if anything is."""
    saved_game.read_info(text, _LAST_GAME)  # This raises if a later release wrote it.
    blank = library.new_game("")._replace(id=f"last-game-{checksum(text):08x}")
    game = LoadedGame(blank, text)
    if game.replay and not library.forks(blank.id):
        info = finish(describe(blank._replace(counts=text.endswith(_STILL_COUNTS)), game.replay))
        status = Status.UNFINISHED if info.status is Status.LEFT else info.status
        library.save(info._replace(status=status), game.replay)
    return game.damage
