"""The saved games: what each file says of itself, the lists that follow, and every change.

A file that is not exactly as Cabinet wrote it is never rewritten. It gets a copy beside it instead.
"""

import os
import time
from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Any, Final, TypeVar

from cabinet.formats import saved_game
from cabinet.formats.header import NewerVersion
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, Score, Status, checksum, file_name, variant_of
from cabinet.frontend.saves.files import CACHE, DAMAGED, Files, Head
from cabinet.frontend.saves.games import LoadedGame, find_games, undescribed
from cabinet.frontend.saves.top_ten import Entry, top_ten_key, top_tens
from cabinet.replay import Replay
from cabinet.timeline import Timeline, is_running
from cabinet.work import Work

_FILES_PER_TURN: Final = 50
_Result = TypeVar("_Result")


def _cached(method: Callable[["Library"], _Result]) -> Callable[["Library"], _Result]:
    """Keep a list until a file changes, so that asking for it in every frame costs nothing."""

    @wraps(method)
    def cached(library: "Library") -> Any:
        if method not in library._lists:
            library._lists[method] = method(library)
        return library._lists[method]

    return cached


class Library:
    def __init__(self, files: Files, now: Callable[[], float] = time.time) -> None:
        self.is_readable = True
        self._files = files
        self._now = now
        self._listed: dict[str, GameInfo] = {}
        """What each file says of itself. All else follows from this."""
        self._lists: dict[object, Any] = {}
        self._load_to_compare = cache(self._load)
        self._turn = 0
        self.refresh()

    # The lists. None of them looks at storage for changes.

    @_cached
    def games(self) -> list[GameInfo]:
        """Every game, practice included. The last one played comes first."""
        return find_games(self._listed.values(), self._load_to_compare)

    @_cached
    def played(self) -> list[GameInfo]:
        """The games, without practice."""
        return [game for game in self.games() if not game.is_practice]

    @_cached
    def practice(self) -> list[GameInfo]:
        """The marks, and then the rest of practice."""
        practice = (game for game in self.games() if game.is_practice)
        return sorted(practice, key=lambda game: game.status is not Status.MARK)

    @_cached
    def unfinished(self) -> GameInfo | None:
        """The game that Continue offers."""
        return next((g for g in self.games() if g.status is Status.UNFINISHED and g.counts), None)

    @_cached
    def top_tens(self) -> dict[str, list[Entry]]:
        """By the key that `top_ten_key` gives."""
        return top_tens(self.games())

    @_cached
    def _by_file(self) -> dict[str, GameInfo]:
        return {file: game for game in self.games() for file in (game.file, *game.copies)}

    def top_ten(self, key: str) -> list[Entry]:
        return self.top_tens().get(key, [])

    def high_score(self, key: str) -> int:
        return next((entry.score.points for entry in self.top_ten(key)), 0)

    def place(self, entry: Entry) -> int | None:
        """From 1 to 10, or None if the score is not in its top ten."""
        keys = [each.key for each in self.top_ten(entry.game.settings)]
        return keys.index(entry.key) + 1 if entry.key in keys else None

    def latest(self, game: GameInfo) -> GameInfo:
        """The newest description of a game that is known."""
        return self._by_file().get(game.file, game)

    def forks(self, id: str) -> list[GameInfo]:
        """The games that have this id: nearly always one."""
        return [game for game in self.games() if game.id == id]

    # Reading.

    def refresh(self) -> None:
        """See what other cabinets have saved, and what the player has done to the folder."""
        self._relist(self._listed)

    def refresh_some(self) -> None:
        """A `refresh` that stays quick in a large library, and may see a change a few calls late.

        It looks at the files that have come or gone, the games played last, and the rest in turn.
        """
        games = self.games()
        self._turn = self._turn + _FILES_PER_TURN if self._turn < len(games) else _FILES_PER_TURN
        some = games[:_FILES_PER_TURN] + games[self._turn : self._turn + _FILES_PER_TURN]
        self._relist(file for game in some for file in (game.file, *game.copies))

    def find(self, game: GameInfo) -> GameInfo | None:
        """A game as it is now, even if it has been renamed or played on. None if it is gone."""
        if not self._is_unchanged(game.file):
            self._relist(file for file, info in self._listed.items() if info.id in (game.id, ""))
        held_by = self._by_file().get(game.file)
        if held_by is not None and (held_by.id, held_by.checksum) == (game.id, game.checksum):
            return held_by
        forks = self.forks(game.id)
        return max(forks, key=lambda f: (f.checksum == game.checksum, f is held_by), default=None)

    def load(self, game: GameInfo) -> LoadedGame | None:
        """None if the game is gone or cannot be read. Any damage is reported."""
        loaded = None if (found := self.find(game)) is None else self._load(found)
        if loaded is not None and loaded.damage:
            self._files.warn(loaded.info.file, DAMAGED, f"{loaded.damage}; it is left as it is")
        return loaded

    def texts(self) -> dict[str, str]:
        """Every file that can be read, hidden copies included, by its name within `games/`."""
        return {
            file.partition("/")[2].removesuffix(saved_game.SUFFIX): text
            for file in sorted(self._listed)
            if (text := self._files.read(file, MAX_SIZE)) is not None
        }

    def is_stored(self, game: GameInfo) -> bool:
        """Whether the file that `save` wrote for this description still holds its input."""
        listed = self._listed.get(game.file, game._replace(is_intact=False))
        is_same = listed.is_intact and (listed.id, listed.checksum) == (game.id, game.checksum)
        return is_same and self._is_unchanged(game.file)

    def is_edited(self, game: GameInfo) -> bool:
        """Whether any of a game's files is not as Cabinet wrote it."""
        files = filter(None, map(self._listed.get, (game.file, *game.copies)))
        return not all(each.is_intact for each in filter(None, map(self._load, files)))

    def describe_replays(self) -> Work[None]:
        """Play through the replays that came with no description, and cache one for each."""
        for info in [game for game in self.games() if not (game.date or game.settings)]:
            if (game := self.load(info)) is not None:
                if not (game.has_replay or game.damage):
                    self._files.warn(info.file, DAMAGED, "it is empty or cut short")
                described = yield from describe(game.info, game.replay)
                self._files.write(CACHE + info.id, saved_game.write(described, "\n"))
                for file in self._listed.keys() & {info.file, *info.copies}:
                    self._list(file)

    # Changing.

    def new_game(self, settings: str) -> GameInfo:
        """A description with a new id and today's date. Nothing is stored until `save`."""
        now = time.localtime(self._now())
        id = f"{time.strftime('%Y%m%d-%H%M%S', now)}-{os.urandom(3).hex()}"
        return GameInfo(id, time.strftime("%Y-%m-%d %H:%M", now), 0.0, Status.UNFINISHED, settings)

    def save(self, info: GameInfo, replay: Replay) -> GameInfo:
        """Store a game that is being played, and return its description for the next call."""
        # A clock that is set back must not change which game was played last.
        latest = max((each.saved for each in self._listed.values()), default=0.0)
        saved, body = round(max(self._now(), latest + 0.001), 3), str(replay)
        new = info._replace(saved=saved, frames=len(replay), frame=min(info.frame, len(replay)))
        if self.is_stored(info):
            return self._write(_with_names(new, old := self._listed[info.file]), body, old)
        found = self.find(info) if info.file else None
        if found is None or (stored := self._load(found)) is None:
            return self._write(new, body)
        if found.checksum != info.checksum:  # Another cabinet has played it on.
            if stored.goes_beyond(replay):
                return info
            if not LoadedGame(new, body).continues(stored):
                return self._write(new, body)
        return self._write(_with_names(new, found), body, found if stored.is_intact else None)

    def add(self, games: Iterable[LoadedGame]) -> None:
        """Take in copies of games, writing only what is new. `upgraded` makes such copies."""
        new = {variant_of(file_name(game.info.id)): game for game in games}
        for file, copy in new.items():
            stamp = Head.of(saved_game.write(copy.info, copy.body)).stamp
            copy.info = copy.info._replace(file=file, stamp=stamp, copies=())
        before = {game.file: game for game in self.games()}
        files = [*self._listed.values(), *(game.info for game in new.values())]
        for game in find_games(files, lambda each: new.get(each.file) or self._load(each)):
            old = next((before[f] for f in (game.file, *game.copies) if f in before), None)
            if old is not None and _substance(old) == _substance(game):
                continue
            if game.file not in new:
                self.rewrite(game)
            else:
                stored = old and self._load(old)
                self._write(game, new[game.file].body, old if stored and stored.is_intact else None)

    def add_as_it_is(self, info: GameInfo, text: str) -> None:
        """Store a file that someone has written or edited, unless it is here already."""
        copies = [f for f, i in self._listed.items() if (i.id, i.origin) == (info.id, info.origin)]
        if text.split() not in ((self._files.read(f, MAX_SIZE) or "").split() for f in copies):
            file = info.file if self._files.head(info.file) is None else variant_of(info.file)
            self._files.write(file, text)
            self._list(file)

    def rewrite(self, info: GameInfo) -> None:
        """Change the description of a listed game, and leave its input as it is."""
        if (game := self._load(self._listed[info.file])) is not None:
            copy = upgraded(game, info)
            self._write(copy.info, copy.body, game.info if game.is_intact else None)

    def set_initials(self, entry: Entry, initials: str) -> None:
        """Forks that share the score are one entry in the top ten, so each gets the initials."""
        found = self.find(entry.game)
        for game in self.forks(entry.game.id):
            for each in Entry.all_of(game):
                if each.key == entry.key or (game is found and each.player == entry.player):
                    scores = list(game.scores)
                    scores[each.player - 1] = each.score._replace(initials=initials)
                    self.rewrite(game._replace(scores=tuple(scores)))

    def leave(self, game: GameInfo) -> None:
        """Stop offering an unfinished game."""
        if (found := self.find(game)) is not None and found.status is Status.UNFINISHED:
            self.rewrite(found._replace(status=Status.LEFT))

    def delete(self, games: list[GameInfo]) -> bool:
        """Delete games that the player has just been asked about, but none that has changed since.

        Returns whether all are gone.
        """
        now = [(game, found) for game in games if (found := self.find(game)) is not None]
        same = [found for game, found in now if _substance(found) == _substance(game)]
        is_gone = len(same) == len(now)
        for game in same:
            if head := self._files.head(checkpoints := CACHE + checkpoints_name(game)):
                self._files.delete(checkpoints, head.stamp)
            for file in (*game.copies, game.file):
                if file in self._listed:
                    is_gone &= self._files.delete(file, self._listed[file].stamp)
                    self._list(file)
        return is_gone

    def _is_unchanged(self, file: str) -> bool:
        head = self._files.head(file) if file in self._listed else None
        return head is not None and head.stamp == self._listed[file].stamp

    def _relist(self, files: Iterable[str]) -> None:
        """List the files that have come or gone, and those of `files` that have changed."""
        names, self.is_readable = self._files.names(saved_game.FOLDER, saved_game.SUFFIX)
        for file in sorted({*files, *(names ^ self._listed.keys())}):
            if not self._is_unchanged(file):
                self._list(file)

    def _list(self, file: str) -> None:
        before, info = self._listed.pop(file, None), None
        try:
            if (head := self._files.head(file)) is not None:
                info = saved_game.read_info(head.text, file, head.stamp)
                self._listed[file] = info = info or self._read_whole(file, head.stamp)
        except NewerVersion as error:
            self._files.warn_newer(file, error)
        if info != before:
            self._lists.clear()

    def _read_whole(self, file: str, stamp: int) -> GameInfo:
        """An editor may have saved a game in another encoding, or with notes at the top."""
        text = self._files.read(file, MAX_SIZE) or ""
        if (info := saved_game.read_info(text, file, stamp)) is not None:
            return info
        if saved_game.without_description(text) != text:
            self._files.warn(file, DAMAGED, "its description is not valid, so it sets no score")
        info = undescribed(text, file)._replace(stamp=stamp)
        cached = saved_game.read_info(self._files.cached(info.id), file, stamp)
        return cached if cached is not None and cached.id == info.id else info

    def _load(self, info: GameInfo) -> LoadedGame | None:
        text = self._files.read(info.file, MAX_SIZE)
        return None if text is None else LoadedGame(info, text)

    def _write(self, info: GameInfo, body: str, old: GameInfo | None = None) -> GameInfo:
        """Write a game over its `old` file, or into a new one."""
        file = file_name(info.id) if old is None else old.file
        # A score with no input leaves the plain name to its game, which a sync may yet bring.
        if old is None and (not info.frames or self._files.head(file) is not None):
            file = variant_of(file)
        info = info._replace(checksum=checksum(body), revision=info.revision + 1)
        text = saved_game.write(info, body)
        self._files.write(file, text, None if old is None else old.stamp)
        info = info._replace(file=file, stamp=Head.of(text).stamp, is_intact=True, copies=())
        self._listed[file] = info
        self._lists.clear()
        return info


def upgraded(game: LoadedGame, info: GameInfo) -> LoadedGame:
    """A game as Cabinet would write it now, with a new description. Damage stops it counting."""
    body = game.body if game.is_intact else str(game.replay)
    if not (game.is_intact and info.revision):
        frames, counts = len(game.replay), info.counts and not game.damage
        info = info._replace(frames=frames, frame=min(info.frame, frames), counts=counts)
    return LoadedGame(info._replace(checksum=checksum(body), revision=info.revision or 1), body)


def describe(info: GameInfo, replay: Replay) -> Work[GameInfo]:
    """Fill in a description by playing the game to its end."""
    timeline = Timeline(replay)
    yield from timeline.go_to(len(replay))
    board = timeline.board
    return info._replace(
        status=Status.LEFT if is_running(board) else Status.OVER,
        settings=top_ten_key(board.settings),
        score=max(board.points_by_player),
        level=board.level,
        start=timeline.game_start or 0,
        frame=board.frame,
        frames=board.frame,
        scores=tuple(Score(each, board.level) for each in board.points_by_player if info.counts),
    )


def checkpoints_name(game: GameInfo) -> str:
    return f"checkpoints-{checksum(game.id):08x}"


def _substance(game: GameInfo) -> object:
    """What makes two descriptions of a game differ for the player."""
    return game.id, game.checksum, game.status, game.scores, game.kept


def _with_names(game: GameInfo, stored: GameInfo) -> GameInfo:
    """A name is changed in the stored game, and not in the description of the one being played."""
    names = {player: score.initials for player, score in enumerate(stored.scores)}
    scores = (s._replace(initials=names.get(n) or s.initials) for n, s in enumerate(game.scores))
    return game._replace(scores=tuple(scores), revision=max(game.revision, stored.revision))
