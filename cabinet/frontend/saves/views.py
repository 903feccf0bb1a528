"""The lists that are worked out from the saved games: My games, the top tens and Continue."""

from functools import cached_property
from typing import Final

from cabinet.formats.saved_game import GameInfo, Status
from cabinet.frontend.saves.top_ten import Entry, top_tens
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
        """Every game, practice included. The last one played comes first."""
        return self._lists.games

    def latest(self, game: GameInfo) -> GameInfo:
        """The newest description of a listed game that is known, without reading storage."""
        return self._games.get(game.file, game)

    def played(self) -> list[GameInfo]:
        """The games, without practice."""
        return self._lists.played

    def practice(self) -> list[GameInfo]:
        """The marks, and then the rest of practice."""
        return self._lists.practice

    def unfinished(self) -> GameInfo | None:
        """The game that Continue offers."""
        return self._lists.unfinished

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
        if before is None or before.scores != game.scores:
            self._scores = _Scores(self._games)

    def _hide(self, file: str) -> None:
        if self._games.pop(file, None) is not None:
            self._lists, self._scores = _Lists(self._games), _Scores(self._games)


def is_clutter(practice: GameInfo) -> bool:
    """Whether Clear out takes it: the autopilot's games, and practice of under a minute."""
    is_short = practice.retry_frame > 0 and practice.frames - practice.retry_frame < SHORT_RETRY
    is_kept = practice.kept or practice.status is Status.MARK
    return (practice.autopilot or is_short) and not is_kept


class _Lists:
    def __init__(self, games: dict[str, GameInfo]) -> None:
        self._games = games

    @cached_property
    def games(self) -> list[GameInfo]:
        return sorted(self._games.values(), key=lambda game: (-game.saved, game.file))

    @cached_property
    def played(self) -> list[GameInfo]:
        return [game for game in self.games if not game.is_practice]

    @cached_property
    def practice(self) -> list[GameInfo]:
        practice = (game for game in self.games if game.is_practice)
        return sorted(practice, key=lambda game: game.status is not Status.MARK)

    @cached_property
    def unfinished(self) -> GameInfo | None:
        return next(
            (game for game in self.games if game.status is Status.UNFINISHED and game.counts), None
        )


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
