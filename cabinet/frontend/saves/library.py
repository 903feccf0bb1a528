"""Every change to the saved games. A file that Cabinet did not write is never rewritten."""

import os
from collections.abc import Callable
from datetime import datetime

from cabinet.formats import saved_game
from cabinet.formats.replay_text import MAX_SIZE
from cabinet.formats.saved_game import GameInfo, Status, checksum, variant_of
from cabinet.frontend.saves.cache import Cache
from cabinet.frontend.saves.files import Files, Kind
from cabinet.frontend.saves.game_file import (
    LoadedGame,
    checkpoints_name,
    continues,
    file_name,
    merged,
    rank,
)
from cabinet.frontend.saves.index import Index
from cabinet.frontend.saves.top_ten import Entry
from cabinet.replay import Replay


class Library(Index):
    def __init__(self, files: Files, cache: Cache, now: Callable[[], float]) -> None:
        super().__init__(files, cache)
        self._now = now

    def new_game(self, settings: str) -> GameInfo:
        """A description with a new id and today's date. Nothing is stored until `save`."""
        now = datetime.fromtimestamp(self._now())
        id = f"{now:%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
        return GameInfo(id, f"{now:%Y-%m-%d %H:%M}", 0.0, Status.UNFINISHED, settings)

    def save(self, info: GameInfo, replay: Replay) -> GameInfo:
        """Store a game in play, and return its description for the next call.

        `info.file` and `info.checksum` say what the caller last saved or loaded. If that file is
        not Cabinet's, or has changed since, the game is added as another copy would be.
        """
        # A clock that is set back must not change which game was played last.
        latest = max((game.saved for game in self._games.values()), default=0.0)
        info = info._replace(saved=round(max(self._now(), latest + 0.001), 3))
        if info.file in self._ours and info.file in self._games and self.is_stored(info):
            # Initials and KEEP are set on the stored game, and not on the caller's description.
            return self._write(merged(info._replace(kept=False), self._games[info.file]), replay)
        if info.file:
            self._refresh_game(info.id)
        info = info._replace(revision=self._next_revision(info.id), file="")
        stored = self.add(LoadedGame(info, replay))
        # If another cabinet is further on in this game, its file is not the caller's to overwrite.
        return stored if stored.frames == len(replay) else info._replace(file=stored.file)

    def add(self, game: LoadedGame) -> GameInfo:
        """Unite a game with its copies here, and return the game that then holds it."""
        info = game.info
        for fork in self.forks(info.id):
            if (here := self.load(fork)) is None:
                continue
            longer, shorter = sorted((here, game), key=rank, reverse=True)
            if not continues(longer, shorter):
                # Forks share the initials of a score that was made before they parted.
                if [each.points for each in fork.scores] == [each.points for each in info.scores]:
                    info = info._replace(scores=merged(info, fork).scores)
                continue
            union = merged(longer.info, shorter.info)._replace(file=here.info.file)
            if longer is here and union == here.info:
                return union
            return self._rewrite(longer._replace(info=union, is_ours=here.is_ours))
        return self._write(info._replace(file=self._free_name(info)), game.replay)

    def add_as_it_is(self, info: GameInfo, text: str) -> None:
        """Store a file that someone has written or edited, unless it is here already."""
        copies = (self._files.read(file, MAX_SIZE) or "" for file in self._copies.get(info.id, ()))
        if text.split() not in map(str.split, copies):
            self._files.write(file := self._free_name(info), text, Kind.GAME)
            self._relist([file])

    def set_initials(self, entry: Entry, initials: str) -> None:
        """Forks that share the score are one entry in the top ten, so each gets the initials."""
        if (found := self.find(entry.game)) is None:
            return
        index = entry.player - 1
        for game in self.forks(found.id):
            scores = list(game.scores)
            if index < len(scores) and (
                game is found or scores[index].points == entry.score.points
            ):
                scores[index] = scores[index]._replace(initials=initials)
                self._edit(game._replace(scores=tuple(scores)))

    def keep(self, game: GameInfo, is_kept: bool) -> None:
        if (found := self.find(game)) is not None:
            self._edit(found._replace(kept=is_kept))

    def leave(self, game: GameInfo) -> None:
        """Stop offering an unfinished game, since the player has chosen a new one."""
        if (found := self.find(game)) is not None and found.status is Status.UNFINISHED:
            self._edit(found._replace(status=Status.LEFT))

    def mark_as_over(self, game: GameInfo) -> None:
        """Stop offering a game whose file has been edited so that it is over."""
        if (found := self.find(game)) is not None:
            self._edit(found._replace(status=Status.OVER))

    def is_edited(self, game: GameInfo) -> bool:
        """Whether any of a game's files is not as Cabinet wrote it."""
        return any(not each.is_ours for each in filter(None, map(self._load, self.files_of(game))))

    def delete(self, game: GameInfo) -> bool:
        """Delete a game that the player has been asked about, unless it has changed since.

        Returns whether it is gone.
        """
        if (found := self.find(game)) is None:
            return True
        if (found.checksum, found.scores, found.kept) != (game.checksum, game.scores, game.kept):
            return False
        self._cache.delete(checkpoints_name(game))
        files = self.files_of(found)
        is_gone = all(self._files.delete(file) for file in files)
        self._relist(files)
        return is_gone

    def _free_name(self, info: GameInfo) -> str:
        file = info.file or file_name(info.id)
        return file if self._files.head(file) is None else variant_of(file)

    def _edit(self, info: GameInfo) -> None:
        """Change a game's description, and leave its input as it is."""
        if info == self._games[info.file]:
            return
        # Typing initials must not parse hours of input for each letter.
        text = saved_game.without_description(self._files.read(info.file, MAX_SIZE) or "")
        if info.revision and checksum(text) == info.checksum:
            self._write_text(info, text)
        elif (game := self._load(info.file)) is not None:
            self._rewrite(game._replace(info=info))

    def _rewrite(self, game: LoadedGame) -> GameInfo:
        """A file that is not Cabinet's gets a copy beside it instead, which hides it."""
        info = game.info._replace(counts=game.info.counts and not game.damage)
        file = info.file if game.is_ours else variant_of(info.file)
        return self._write(info._replace(file=file), game.replay)

    def _write(self, info: GameInfo, replay: Replay) -> GameInfo:
        info = info._replace(frames=len(replay), frame=min(info.frame, len(replay)))
        return self._write_text(info, str(replay))

    def _write_text(self, info: GameInfo, replay: str) -> GameInfo:
        revision = max(info.revision, self._next_revision(info.id))
        info = info._replace(checksum=checksum(replay), revision=revision)
        self._files.write(info.file, saved_game.write(info, replay), Kind.GAME)
        self._ours.add(info.file)
        self._note(info.file, info)
        if info.file in self._games:
            self._show(info)
        else:
            self._resolve(info.id)
        return info

    def _next_revision(self, id: str) -> int:
        return 1 + max((self._listed[f].revision for f in self._copies.get(id, ())), default=0)
