"""The saved games: a replay file each, listed by the description at its start."""

import zlib
from collections.abc import Callable
from concurrent.futures import Executor
from datetime import datetime
from os import urandom
from typing import Final

from cabinet.formats import saved_game
from cabinet.formats.files import InputError
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.play.timeline import Timeline, is_running
from cabinet.frontend.saves.records import LAST_GAME_PREFIX, records_of, score_key
from cabinet.frontend.saves.retention import KEPT_OF_EACH_KIND, is_ordinary, outdated
from cabinet.frontend.saves.storage import Faults, Storage
from cabinet.frontend.saves.store import Store
from cabinet.frontend.saves.write_queue import WriteQueue
from cabinet.replay import Replay

_FOLDER: Final = "games"
_SUFFIX: Final = ".replay"
_LAST_GAME: Final = "last-game.replay"
_MAY_BE_IN_PLAY: Final = 4
"""A quick refresh reads so many of the newest again, since other cabinets may be playing them."""
_UNREADABLE: Final = "saved games cannot be read"
_UNWRITABLE: Final = "this game cannot be saved"


def _file(name: str) -> str:
    return f"{_FOLDER}/{name}{_SUFFIX}"


def _name(file: str) -> str:
    return file[len(_FOLDER) + 1 : -len(_SUFFIX)]


class Library:
    def __init__(
        self,
        storage: Storage,
        faults: Faults,
        store: Store,
        now: Callable[[], float],
        writer: Executor | None = None,
    ) -> None:
        self.now = now
        self.is_readable = True
        self._storage = storage
        self._faults = faults
        self._store = store
        self._games: dict[str, GameInfo] = {}
        self._newest_first: list[GameInfo] | None = None
        self._queue = WriteQueue(storage, faults, _UNWRITABLE, lambda: self._remove_old(0), writer)
        self.refresh()
        with faults.reported(_LAST_GAME, _UNREADABLE):
            self._take_in_last_game()

    @property
    def is_behind(self) -> bool:
        """Whether a game is only in memory, because storage has refused it."""
        return self._queue.is_behind

    def games(self) -> list[GameInfo]:
        """The last played comes first."""
        if self._newest_first is None:
            self._newest_first = sorted(self._games.values(), key=lambda game: -game.saved)
        return self._newest_first

    def get(self, name: str) -> GameInfo | None:
        return self._games.get(name)

    def unfinished(self) -> GameInfo | None:
        """The game that Continue offers."""
        return next((game for game in self.games() if game.status is Status.UNFINISHED), None)

    def is_stored(self, name: str) -> bool:
        with self._faults.reported(_file(name), _UNREADABLE):
            return self._storage.head(_file(name), 1) is not None
        return False

    def new_name(self) -> str:
        return f"{datetime.fromtimestamp(self.now()):%Y%m%d-%H%M%S}-{urandom(3).hex()}"

    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.now()):%Y-%m-%d %H:%M}"

    def refresh(self, *, quick: bool = False) -> None:
        """See what other cabinets have saved."""
        self.is_readable = False
        with self._faults.reported(_FOLDER, _UNREADABLE):
            files = [file for file in self._storage.names(_FOLDER) if file.endswith(_SUFFIX)]
            names = set(map(_name, files))
            self.is_readable = True
            for name in self._games.keys() - names - self._unwritten():
                self._forget(name)
            unchanged = {game.name for game in self.games()[_MAY_BE_IN_PLAY:]} if quick else set()
            for name in sorted(names - unchanged - self._unwritten()):
                with self._faults.reported(_file(name), _UNREADABLE):
                    self._list(name)

    def text(self, name: str) -> str | None:
        """A game's file. None if it is gone, or cannot be read."""
        with self._faults.reported(_file(name), _UNREADABLE):
            return self._queue.texts.get(_file(name)) or self._read(_file(name))
        return None

    def load(self, name: str) -> tuple[GameInfo, Replay] | None:
        """A game as it is stored now. Of a damaged one, what comes before the damage."""
        with self._faults.reported(_file(name), _UNREADABLE):
            if (text := self.text(name)) is not None:
                replay, is_whole = self._parse(text, _file(name))
                info = saved_game.info(text, name)
                if replay is not None:
                    if info is None or not is_whole or info.frame > len(replay):
                        info = self.describe_again(name, replay, info, text if is_whole else "")
                    return self._note(info), replay
        self._forget(name)
        return None

    def add(self, replay: Replay, *, name: str = "", counts: bool = False) -> GameInfo:
        info = self._describe(name or self.new_name(), replay, counts)
        self.put(info, str(replay))
        return info

    def describe_again(
        self, name: str, replay: Replay, old: GameInfo | None, text: str = ""
    ) -> GameInfo:
        """Save a file whose description is missing or untrue. `text` has its author's remarks.

        A file with none is someone's own: it is kept, and Continue does not offer it.
        """
        info = self._describe(name, replay, old is not None and old.counts)
        if old is not None:
            info = info._replace(date=old.date, saved=old.saved, kept=old.kept)
        else:
            status = Status.LEFT if info.status is Status.UNFINISHED else info.status
            info = info._replace(status=status, kept=True)
        self.put(info, text or str(replay))
        return info

    def save(self, info: GameInfo, replay: Replay, before: GameInfo | None) -> GameInfo:
        """Take a game that was last saved or loaded as `before`, for the next `flush` to write.

        If another cabinet has played it on since then, this one's game gets a file of its own.
        Gives its description.
        """
        self._queue.wait()
        stored = self._games.get(info.name)
        if before is not None and info.name not in self._unwritten():
            with self._faults.reported(_file(info.name), _UNWRITABLE):
                head = self._storage.head(_file(info.name), saved_game.HEAD)
                stored = (head and saved_game.info(head, info.name)) or None
                if head is not None and (stored is None or stored.saved != before.saved):
                    info, stored = info._replace(name=self.new_name()), None
        is_new = info.name not in self._games
        info = info._replace(kept=stored is not None and stored.kept)
        self._hold(info, str(replay))
        if is_new:
            self._remove_old(KEPT_OF_EACH_KIND)
        return info

    def put(self, info: GameInfo, replay: str) -> None:
        """Write a game's file from a replay's text."""
        self._hold(info, replay)
        self.flush()

    def take_in(self, info: GameInfo, replay: str) -> None:
        """Write another cabinet's game. If there is no room, it is an OSError and nothing goes."""
        self._queue.wait()
        self._storage.write(_file(info.name), saved_game.text(info, replay))
        self._note(info)

    def keep(self, name: str, kept: bool) -> None:
        if (text := self.text(name)) and (info := saved_game.info(text, name)):
            self.put(info._replace(kept=kept), text)

    def delete(self, name: str) -> None:
        """Its score stays in the top ten."""
        self._store.flush()
        with self._faults.reported(_file(name), "the game cannot be deleted"):
            self._queue.drop(_file(name))
            self._storage.delete(_file(name))
            self._forget(name)

    def flush(self, *, wait: bool = True) -> None:
        """Write what `save` has taken. A game that storage refuses stays in memory."""
        if wait:
            self._queue.flush()
        else:
            self._queue.start()
        if self.is_behind:
            self._store.flush()  # Its score is stored nowhere else.

    def _describe(self, name: str, replay: Replay, counts: bool) -> GameInfo:
        """By playing it through."""
        timeline = Timeline(replay)
        timeline.seek(len(replay))
        board = timeline.board
        return GameInfo(
            name,
            self.date(),
            self.now(),
            Status.UNFINISHED if is_running(board) else Status.OVER,
            max(board.points_by_player),
            board.level,
            timeline.game_start or 0,
            board.frame,
            score_key(replay.settings),
            counts,
            tuple((points, board.level) for points in board.points_by_player if counts),
        )

    def _hold(self, info: GameInfo, replay: str) -> None:
        self._queue.add(_file(info.name), saved_game.text(info, replay))
        self._note(info)

    def _unwritten(self) -> set[str]:
        return set(map(_name, self._queue.texts))

    def _remove_old(self, spared: int) -> bool:
        """Delete ordinary games, but for the newest so many of each kind. Says if any went."""
        records = {record.game for record in self._store.records.all().values()}
        old = outdated(self.games(), records, spared) - self._unwritten()
        for name in old:
            with self._faults.reported(_file(name), _UNREADABLE):
                self._list(name)  # Another cabinet may have kept it, or played it on.
                if name in self._games and is_ordinary(self._games[name], records):
                    self.delete(name)
        return bool(old)

    def _list(self, name: str) -> None:
        head = self._storage.head(_file(name), saved_game.HEAD)
        if head is not None and (info := saved_game.info(head, name)) is not None:
            self._note(info)
        else:
            self.load(name)

    def _note(self, info: GameInfo) -> GameInfo:
        if self._games.get(info.name) != info:
            self._games[info.name], self._newest_first = info, None
            for name, record in records_of(info):
                self._store.offer(name, record)
        return info

    def _forget(self, name: str) -> None:
        self._games.pop(name, None)
        self._newest_first = None

    def _read(self, file: str) -> str | None:
        try:
            return self._storage.read(file, MAX_SIZE)
        except InputError as fault:
            self._faults.set_aside(file, fault.cause)
            return None

    def _parse(self, text: str, file: str) -> tuple[Replay | None, bool]:
        """The replay, and whether it is whole. A damaged file is set aside."""
        saved_game.info(text, file)  # A newer format is not damage.
        try:
            return Replay.parse(text), True
        except InputError as fault:
            self._faults.set_aside(file, f"line {fault.line or 1}: {fault.cause}")
            sound_part = "\n".join(text.split("\n")[: (fault.line or 1) - 1])
        try:
            return Replay.parse(sound_part) or None, False
        except InputError:
            return None, False

    def _take_in_last_game(self) -> None:
        """Release 1.0 kept one game. Its file goes only when the library's copy is written."""
        if (text := self._read(_LAST_GAME)) is None:
            return
        name = f"{LAST_GAME_PREFIX}{zlib.crc32(text.encode()):08x}"
        replay, _ = self._parse(text, _LAST_GAME)
        if replay is not None and name not in self._games:
            self.add(replay, name=name, counts=text.endswith(saved_game.STILL_COUNTS))
        if name not in self._unwritten():
            self._storage.delete(_LAST_GAME)
