"""The saved games. A game's file is the only truth about it: every list here is a view of them.

Files with the same id are copies of one game. A copy that another continues is hidden behind that
one. Copies that have parted are forks, and each is listed as a game.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Final

from cabinet.formats import saved_game
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, NewerFormat, Status, checksum
from cabinet.frontend.play.timeline import Timeline
from cabinet.frontend.saves import game_file
from cabinet.frontend.saves.cache import Cache
from cabinet.frontend.saves.files import Files, Kind, variant_of
from cabinet.frontend.saves.game_file import LoadedGame, continues, merged, rank
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.saves.views import Views
from cabinet.replay import Replay

_FOLDER: Final = "games"
_SUFFIX: Final = ".replay"
_FILES_PER_SLICE: Final = 64
_FRAMES_PER_SLICE: Final = 300


def file_name(name: str) -> str:
    """The file for a game's id or name."""
    stem = re.sub("[^A-Za-z0-9_-]", "_", name).lstrip("_-")[:80] or "game"
    return f"{_FOLDER}/{stem}{_SUFFIX}"


def checkpoints_name(game: GameInfo) -> str:
    return f"checkpoints-{checksum(game.id):08x}"


class Library(Views):
    def __init__(self, files: Files, cache: Cache, now: Callable[[], float]) -> None:
        super().__init__()
        self.is_readable = True
        self._files = files
        self._cache = cache
        self._now = now
        self._latest = 0.0
        self._listed: dict[str, GameInfo] = {}
        """What each file says of itself."""
        self._copies: dict[str, list[str]] = {}
        """The files of each id."""
        self._hidden: dict[str, str] = {}
        """For each hidden file, the file that continues it."""
        self._ours: set[str] = set()
        """The files that are known to be exactly as Cabinet wrote them."""
        self._undescribed: set[str] = set()
        self.refresh()

    def new_game(self, settings: str) -> GameInfo:
        """A description with a new id and today's date. Nothing is stored until `save`."""
        now = datetime.fromtimestamp(self._now())
        id = f"{now:%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
        return GameInfo(id, f"{now:%Y-%m-%d %H:%M}", 0.0, Status.UNFINISHED, settings)

    def refresh(self) -> None:
        """See what other cabinets have saved, and what the player has done to the folder."""
        for _ in self._scan():
            pass

    def refresh_newest(self) -> None:
        """The first slice of `refresh`."""
        next(self._scan(), None)

    def refresh_slowly(self) -> Iterator[object]:
        """`refresh`, a few milliseconds at a time. It also plays through undescribed replays."""
        yield from self._scan()
        while self._undescribed:
            yield from self._describe(self._undescribed.pop())

    def forks(self, id: str) -> list[GameInfo]:
        """The games that have this id: nearly always one."""
        return [self._games[file] for file in self._copies.get(id, ()) if file in self._games]

    def find(self, game: GameInfo) -> GameInfo | None:
        """A game as it is now, even if it has been renamed or played on. None if it is gone."""
        if game.file not in self._listed or self._files.has_changed(game.file):
            self._rescan(game.id)
        forks = self.forks(game.id)
        file = self._hidden.get(game.file, game.file)
        return max(forks, key=lambda f: (f.checksum == game.checksum, f.file == file), default=None)

    def load(self, game: GameInfo) -> LoadedGame | None:
        """None if the game is gone or cannot be read."""
        if (found := self.find(game)) is None or (loaded := self._load(found.file)) is None:
            return None
        return loaded._replace(info=found)

    def files_of(self, game: GameInfo) -> list[str]:
        """Its own file, and those of the earlier copies that it hides."""
        copies = self._copies.get(game.id, ())
        return [*(file for file in copies if self._hidden.get(file) == game.file), game.file]

    def texts(self) -> Iterator[tuple[GameInfo, str]]:
        """Every file that can be read, hidden copies included."""
        for file, info in sorted(self._listed.items()):
            if (text := self._files.read(file, MAX_SIZE)) is not None:
                yield info, text

    def save(self, info: GameInfo, replay: Replay) -> GameInfo:
        """Store a game in play, and return its description for the next call.

        `info.file` and `info.checksum` say what the caller last saved or loaded. If that file is
        someone else's, or has changed since, the game is stored as another copy would be.
        """
        # A clock that is set back must not change which game was played last.
        info = info._replace(saved=round(max(self._now(), self._latest + 0.001), 3))
        if self._is_unchanged(info):
            return self._write(merged(info, self._games[info.file]), str(replay))
        if info.file:
            self._rescan(info.id)
        info = info._replace(revision=self._next_revision(info.id), file="")
        stored = self.add(LoadedGame(info, replay))
        return stored if stored.frames == len(replay) else info._replace(file=stored.file)

    def is_stored(self, game: GameInfo) -> bool:
        """Whether the file that `save` or `load` gave this description of is still unchanged."""
        listed = self._listed.get(game.file)
        is_same = listed is not None and (listed.id, listed.checksum) == (game.id, game.checksum)
        return is_same and not self._files.has_changed(game.file)

    def add(self, game: LoadedGame, text: str = "") -> GameInfo:
        """Unite a game with the copies of it that are here. Returns the game that then holds it.

        `text` is the file that it came in, if any. A file that is not Cabinet's stays as it is.
        """
        info = game.info
        for fork in self.forks(info.id):
            if (here := self._load(fork.file)) is None:
                continue
            here = here._replace(info=fork)
            longer, shorter = sorted((here, game), key=rank, reverse=True)
            if not continues(longer, shorter):
                continue
            union = merged(longer.info, shorter.info)._replace(file=fork.file)
            if longer is here and union == fork and (fork.revision or not info.revision):
                return fork
            if here.is_ours and longer.is_ours:
                return self._write(self._framed(union, longer.replay), str(longer.replay))
            if longer is here:
                return self._write_beside(union, here)
        file = self._free_name(info.file or file_name(info.id))
        if text and (not game.is_ours or file == info.file):
            self._files.write(file, text, Kind.GAME)
            self._relist([file])
            return self.find(self._listed[file]) or info
        return self._write(self._framed(info, game.replay)._replace(file=file), str(game.replay))

    def sign(self, entry: Entry, initials: str) -> None:
        def signed(game: GameInfo) -> GameInfo:
            scores = (
                score._replace(initials=initials) if player == entry.player else score
                for player, score in enumerate(game.scores, 1)
            )
            return game._replace(scores=tuple(scores))

        self._edit(entry.game, signed)

    def keep(self, game: GameInfo, is_kept: bool) -> None:
        self._edit(game, lambda found: found._replace(kept=is_kept))

    def mark_as_over(self, game: GameInfo) -> None:
        """For this run, stop offering a game whose file has been edited so that it is over."""
        self._show(game._replace(status=Status.OVER))

    def delete(self, game: GameInfo) -> bool:
        """Delete a game that the player has been asked about, unless it has been played on since.

        Returns whether it is gone.
        """
        if (found := self.find(game)) is None:
            return True
        if found.checksum != game.checksum:
            return False
        self._cache.delete(checkpoints_name(game))
        files = self.files_of(found)
        is_gone = all(self._files.delete(file) for file in files)
        self._relist(files)
        return is_gone

    def _is_unchanged(self, info: GameInfo) -> bool:
        return info.file in self._ours and info.file in self._games and self.is_stored(info)

    def _edit(self, game: GameInfo, change: Callable[[GameInfo], GameInfo]) -> None:
        if (found := self.find(game)) is None or (changed := change(found)) == found:
            return
        if found.file in self._ours and (text := self._files.read(found.file, MAX_SIZE)):
            self._write(changed, saved_game.without_description(text))
        elif (loaded := self._load(found.file)) is not None and loaded.is_ours:
            self._write(self._framed(changed, loaded.replay), str(loaded.replay))
        elif loaded is not None:
            self._write_beside(changed, loaded)

    def _write_beside(self, info: GameInfo, theirs: LoadedGame) -> GameInfo:
        """Store a new description of a file that must not be rewritten, as a copy that hides it."""
        info = self._framed(info, theirs.replay)._replace(file=variant_of(theirs.info.file))
        return self._write(
            info._replace(counts=info.counts and not theirs.damage), str(theirs.replay)
        )

    @staticmethod
    def _framed(info: GameInfo, replay: Replay) -> GameInfo:
        return info._replace(frames=len(replay), frame=min(info.frame, len(replay)))

    def _free_name(self, file: str) -> str:
        return file if self._files.head(file) is None else variant_of(file)

    def _next_revision(self, id: str) -> int:
        return 1 + max((self._listed[f].revision for f in self._copies.get(id, ())), default=0)

    def _write(self, info: GameInfo, replay: str) -> GameInfo:
        info = info._replace(checksum=checksum(replay), revision=self._next_revision(info.id))
        self._files.write(info.file, saved_game.write(info, replay), Kind.GAME)
        self._ours.add(info.file)
        is_listed = info.file in self._games
        self._note(info.file, info)
        if is_listed:
            self._show(info)
        else:
            self._resolve(info.id)
        return info

    def _names(self) -> set[str]:
        names = self._files.names(_FOLDER, _SUFFIX)
        self.is_readable = names is not None
        return {*self._listed, *self._files.queued_names(_FOLDER)} if names is None else names

    def _scan(self) -> Iterator[None]:
        """The newest names come first, since other cabinets may be playing those games."""
        names = sorted(self._names() | self._listed.keys(), reverse=True)
        for first in range(0, len(names), _FILES_PER_SLICE):
            self._relist(self._changed(names[first : first + _FILES_PER_SLICE]))
            yield

    def _rescan(self, id: str) -> None:
        """A quicker `refresh`, which is sure to see only what has become of one game."""
        self._relist(
            self._changed({*self._copies.get(id, ()), *self._names() - self._listed.keys()})
        )

    def _changed(self, files: Iterable[str]) -> list[str]:
        return [f for f in files if f not in self._listed or self._files.has_changed(f)]

    def _relist(self, files: Iterable[str]) -> None:
        ids = set()
        for file in files:
            self._ours.discard(file)
            before, info = self._listed.get(file), self._read_info(file)
            self._note(file, info)
            ids |= {each.id for each in (before, info) if each is not None}
        for id in ids:
            self._resolve(id)

    def _read_info(self, file: str) -> GameInfo | None:
        if (head := self._files.head(file)) is None:
            return None
        try:
            if (info := saved_game.read_info(head, file)) is not None:
                return info
            # An editor may have saved it in another encoding.
            text = self._files.read(file, MAX_SIZE) or ""
            if (info := saved_game.read_info(text, file)) is not None:
                return info
        except NewerFormat as error:
            self._files.warn_newer(error)
            return None
        info = game_file.undescribed(text, file)
        if (
            cached := saved_game.read_info(self._cache.read(info.id), file)
        ) and cached.id == info.id:
            return cached
        self._undescribed.add(file)
        return info

    def _describe(self, file: str) -> Iterator[object]:
        if (loaded := self._load(file)) is None:
            return
        if not (loaded.has_replay or loaded.damage):
            self._files.warn(file, "A SAVED GAME IS DAMAGED", "it is empty or cut short")
        timeline = Timeline(loaded.replay)
        while timeline.has_future:
            timeline.seek(timeline.board.frame + _FRAMES_PER_SLICE)
            yield None
        info = game_file.describe(loaded.info, timeline)
        self._cache.write(info.id, saved_game.write(info, "\n"))
        if self._listed.get(file) == loaded.info:
            self._note(file, info)
            self._resolve(info.id)

    def _note(self, file: str, info: GameInfo | None) -> None:
        """Record what a file says of itself, or that it is gone."""
        before = self._listed.pop(file, None)
        if before is not None:
            self._copies[before.id].remove(file)
            if info is None or info.id != before.id:
                self._hide(file)
                self._hidden.pop(file, None)
        if info is not None:
            self._listed[file] = info
            self._copies.setdefault(info.id, []).append(file)
            self._latest = max(self._latest, info.saved)

    def _resolve(self, id: str) -> None:
        """Work out which of an id's files are games, and which are hidden copies."""
        files = self._copies[id]
        for file in files:
            self._hide(file)
            self._hidden.pop(file, None)
        if len(files) == 1:
            self._show(self._listed[files[0]])
            return
        forks: list[LoadedGame] = []
        for copy in sorted(filter(None, map(self._load, sorted(files))), key=rank, reverse=True):
            for place, fork in enumerate(forks):
                if continues(fork, copy):
                    forks[place] = fork._replace(info=merged(fork.info, copy.info))
                    self._hidden[copy.info.file] = fork.info.file
                    break
            else:
                forks.append(copy)
        for fork in forks:
            self._show(fork.info)

    def _load(self, file: str) -> LoadedGame | None:
        if file not in self._listed or (text := self._files.read(file, MAX_SIZE)) is None:
            return None
        loaded = game_file.read(self._listed[file], text)
        (self._ours.add if loaded.is_ours else self._ours.discard)(file)
        if loaded.damage:
            cause = f"{loaded.damage}; the file is left as it is"
            self._files.warn(file, "A SAVED GAME IS DAMAGED", cause)
        return loaded
