"""Which games the files in `games/` hold. Nothing here writes to one of them.

Files with the same id are copies of one game. A copy that another continues is hidden behind that
one. Copies that have parted are forks, and each is listed as a game.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from cabinet.formats import saved_game
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, NewerFormat
from cabinet.frontend.saves import game_file
from cabinet.frontend.saves.cache import Cache
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.game_file import FOLDER, SUFFIX, LoadedGame, continues, merged, rank
from cabinet.frontend.saves.views import Views
from cabinet.timeline import Timeline

_FILES_PER_TURN: Final = 50
_FRAMES_PER_SLICE: Final = 300
_DAMAGED: Final = "A SAVED GAME IS DAMAGED"


class Index(Views):
    def __init__(self, files: Files, cache: Cache) -> None:
        super().__init__()
        self.is_readable = True
        self._files = files
        self._cache = cache
        self._listed: dict[str, GameInfo] = {}
        """What each file says of itself."""
        self._copies: dict[str, list[str]] = {}
        """The files of each id."""
        self._hidden: dict[str, str] = {}
        """For each hidden file, the file that continues it."""
        self._ours: set[str] = set()
        """The files that are known to be exactly as Cabinet wrote them."""
        self._undescribed: set[str] = set()
        self._ids_by_origin: dict[int, str] = {}
        self.aliases: dict[str, str] = {}
        """For the name of a copy of a version 1 game, the id that `identify` gave it."""
        self._turn = 0
        self.refresh()

    def refresh(self) -> None:
        """See what other cabinets have saved, and what the player has done to the folder."""
        self._relist_changed(self._names() | self._listed.keys())

    def refresh_some(self) -> None:
        """A `refresh` that stays quick in a large library, and may see a change a few calls late.

        It looks at the files that have come or gone, the games played last, and the rest in turn.
        """
        games = self.games()
        self._turn = self._turn + _FILES_PER_TURN if self._turn < len(games) else _FILES_PER_TURN
        some = games[:_FILES_PER_TURN] + games[self._turn : self._turn + _FILES_PER_TURN]
        files = {file for game in some for file in self._copies[game.id]}
        self._relist_changed(files | (self._names() ^ self._listed.keys()))

    def describe_in_slices(self) -> Iterator[None]:
        """Play through the replays that came with no description, and cache one for each."""
        while self._undescribed:
            if (game := self._load(self._undescribed.pop())) is None:
                continue
            if not (game.has_replay or game.damage):
                self._files.warn(game.info.file, _DAMAGED, "it is empty or cut short")
            timeline = Timeline(game.replay)
            while timeline.explored < len(game.replay):
                timeline.seek(timeline.explored + _FRAMES_PER_SLICE)
                yield
            info = game_file.describe(game.info, timeline)
            self._cache.write(info.id, saved_game.write(info, "\n"))
            self._relist([info.file])

    def identify(self, info: GameInfo) -> GameInfo:
        """Version 1 had no id, so its file takes that of any known game with the same origin."""
        id = self._ids_by_origin.setdefault(info.origin, info.id) if info.origin else info.id
        if info.revision or id == info.id:
            return info
        self.aliases[info.id] = id
        return info._replace(id=id)

    def forks(self, id: str) -> list[GameInfo]:
        """The games that have this id: nearly always one."""
        return [self._games[file] for file in self._copies.get(id, ()) if file in self._games]

    def find(self, game: GameInfo) -> GameInfo | None:
        """A game as it is now, even if it has been renamed or played on. None if it is gone."""
        if game.file not in self._listed or self._files.has_changed(game.file):
            self._refresh_game(game.id)
        file = self._hidden.get(game.file, game.file)
        forks = self.forks(game.id)
        return max(forks, key=lambda f: (f.checksum == game.checksum, f.file == file), default=None)

    def load(self, game: GameInfo) -> LoadedGame | None:
        """None if the game is gone or cannot be read."""
        if (found := self.find(game)) is None or (loaded := self._load(found.file)) is None:
            return None
        return loaded._replace(info=found)

    def is_stored(self, game: GameInfo) -> bool:
        """Whether the game's file still holds the input that this description is of."""
        listed = self._listed.get(game.file)
        is_same = listed is not None and (listed.id, listed.checksum) == (game.id, game.checksum)
        return is_same and not self._files.has_changed(game.file)

    def files_of(self, game: GameInfo) -> list[str]:
        """The files of the earlier copies that a game hides, and last its own."""
        copies = self._copies.get(game.id, ())
        return [*(file for file in copies if self._hidden.get(file) == game.file), game.file]

    def texts(self) -> Iterator[tuple[GameInfo, str]]:
        """Every file that can be read, hidden copies included."""
        for file, info in sorted(self._listed.items()):
            if (text := self._files.read(file, MAX_SIZE)) is not None:
                yield info, text

    def _names(self) -> set[str]:
        names, self.is_readable = self._files.names(FOLDER, SUFFIX)
        return names

    def _refresh_game(self, id: str) -> None:
        """A quicker `refresh`, which is only sure to see what has become of one game."""
        self._relist_changed({*self._copies.get(id, ()), *self._names() - self._listed.keys()})

    def _relist_changed(self, files: Iterable[str]) -> None:
        self._relist([f for f in files if f not in self._listed or self._files.has_changed(f)])

    def _relist(self, files: Iterable[str]) -> None:
        ids = set()
        infos = {file: self._read_info(file) for file in sorted(files)}
        for file, info in sorted(
            infos.items(), key=lambda pair: not (pair[1] and pair[1].revision)
        ):
            self._ours.discard(file)
            before, info = self._listed.get(file), info and self.identify(info)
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
            # An editor may have saved it in another encoding, or with notes at the top.
            text = self._files.read(file, MAX_SIZE) or ""
            if (info := saved_game.read_info(text, file)) is not None:
                return info
        except NewerFormat as error:
            self._files.warn_newer(error)
            return None
        if saved_game.without_description(text) != text:
            self._files.warn(file, _DAMAGED, "its description is not valid, so it sets no score")
        info = game_file.undescribed(text, file)
        cached = saved_game.read_info(self._cache.read(info.id), file)
        if cached is not None and cached.id == info.id:
            return cached
        self._undescribed.add(file)
        return info

    def _note(self, file: str, info: GameInfo | None) -> None:
        """Record what a file says of itself, or that it is gone."""
        if (before := self._listed.pop(file, None)) is not None:
            self._copies[before.id].remove(file)
            if info is None or info.id != before.id:
                self._hide(file)
                self._hidden.pop(file, None)
        if info is not None:
            self._listed[file] = info
            self._copies.setdefault(info.id, []).append(file)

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
        game = game_file.read(self._listed[file], text)
        (self._ours.add if game.is_ours else self._ours.discard)(file)
        if game.damage:
            self._files.warn(file, _DAMAGED, f"{game.damage}; the file is left as it is")
        return game
