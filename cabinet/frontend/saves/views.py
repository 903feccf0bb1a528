"""The lists that are worked out from the saved games: My games, the top tens and Continue."""

from functools import cached_property
from typing import Final

from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.saves.top_ten import Entry, is_settled, top_tens
from cabinet.render.monitor import FPS

SHORT_RETRY: Final = 60 * FPS


class Views:
    """Each list is kept until a game changes, so asking for one in every frame costs nothing."""

    def __init__(self) -> None:
        self._games: dict[str, GameInfo] = {}
        """By file."""
        self._lists = _Lists(self._games)
        self._scores = _Scores(self._games)

    def games(self) -> list[GameInfo]:
        """Every game, retries included. The last one played comes first."""
        return self._lists.games

    def latest(self, game: GameInfo) -> GameInfo:
        """The newest description of a listed game that is known, without reading storage."""
        return self._games.get(game.file, game)

    def originals(self) -> list[GameInfo]:
        """The games, without the retries that are listed under one of them."""
        return self._lists.originals

    def retries_of(self, game: GameInfo) -> list[GameInfo]:
        return self._lists.retries.get(game.id, [])

    def unfinished(self) -> GameInfo | None:
        """The game that Continue offers."""
        return self._lists.unfinished

    def clutter(self) -> list[GameInfo]:
        """What Clear out offers to delete: see `is_clutter`."""
        return self._lists.clutter

    def top_tens(self) -> dict[str, list[Entry]]:
        """By the key that `top_ten_key` gives."""
        return self._scores.top_tens

    def top_ten(self, key: str) -> list[Entry]:
        return self.top_tens().get(key, [])

    def place(self, entry: Entry) -> int | None:
        """From 1 to 10, or None if the score is not in its top ten."""
        keys = [each.key for each in self.top_ten(entry.game.settings)]
        return keys.index(entry.key) + 1 if entry.key in keys else None

    def high_score(self, key: str) -> int:
        """Unlike the top ten, this includes games that are still being played."""
        return self._scores.best.get(key, 0)

    def _show(self, game: GameInfo) -> None:
        before = self._games.get(game.file)
        self._games[game.file] = game
        self._lists = _Lists(self._games)
        # The game in play is saved every second, and seldom changes a top ten.
        if before is None or _top_ten_part(before) != _top_ten_part(game):
            self._scores = _Scores(self._games)
        else:
            best = max((score.points for score in game.scores), default=0)
            self._scores.best[game.settings] = max(self.high_score(game.settings), best)

    def _hide(self, file: str) -> None:
        if self._games.pop(file, None) is not None:
            self._lists, self._scores = _Lists(self._games), _Scores(self._games)


def is_clutter(game: GameInfo) -> bool:
    """Whether it is the autopilot's game, or a retry of under a minute, with no counted score."""
    is_short_retry = game.retry_of and game.frames - game.retry_frame < SHORT_RETRY
    return bool(game.autopilot or is_short_retry) and not any(s.points for s in game.scores)


def _top_ten_part(game: GameInfo) -> object:
    return [score for score in game.scores if score.initials is not None or is_settled(game)]


class _Lists:
    def __init__(self, games: dict[str, GameInfo]) -> None:
        self._games = games

    @cached_property
    def games(self) -> list[GameInfo]:
        return sorted(self._games.values(), key=lambda game: (-game.saved, game.file))

    @cached_property
    def retries(self) -> dict[str, list[GameInfo]]:
        ids = {game.id for game in self.games if not game.retry_of}
        retries: dict[str, list[GameInfo]] = {}
        for game in self.games:
            if game.retry_of in ids:
                retries.setdefault(game.retry_of, []).append(game)
        return retries

    @cached_property
    def originals(self) -> list[GameInfo]:
        return [game for game in self.games if game.retry_of not in self.retries]

    @cached_property
    def unfinished(self) -> GameInfo | None:
        return next((game for game in self.games if game.status is Status.UNFINISHED), None)

    @cached_property
    def clutter(self) -> list[GameInfo]:
        spared = self.unfinished
        return [g for g in self.games if not g.kept and g is not spared and is_clutter(g)]


class _Scores:
    def __init__(self, games: dict[str, GameInfo]) -> None:
        self._games = games

    @cached_property
    def top_tens(self) -> dict[str, list[Entry]]:
        return top_tens(self._games.values())

    @cached_property
    def best(self) -> dict[str, int]:
        best: dict[str, int] = {}
        for game in self._games.values():
            for score in game.scores:
                if score.points > best.get(game.settings, 0):
                    best[game.settings] = score.points
        return best
