"""The kinds of death in a player's latest games, worked out once and cached."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from cabinet.formats.saved_game import GameInfo
from cabinet.frontend.saves.saves import Saves
from cabinet.review import Kind
from cabinet.review.death import kind_of
from cabinet.review.survey import Survey
from cabinet.work import Work

LATEST_GAMES: Final = 50

_CACHE: Final = "deaths-1"
"""Change its number when the kinds are told apart in another way."""
_MOST_CACHED: Final = 4 * LATEST_GAMES
_KINDS: Final = {"": None, **{kind.value: kind for kind in Kind}}


class Habits:
    def __init__(self, saves: Saves, games: Sequence[GameInfo]) -> None:
        """`games` are in the order of play."""
        self.games = [game for game in games if game.frames][-LATEST_GAMES:]
        self.counted = 0
        """How many of them are in `kinds`."""
        self.kinds: Counter[Kind | None] = Counter()
        self._saves = saves

    def commonest(self) -> Kind | None:
        return next((kind for kind, _ in self.kinds.most_common() if kind is not None), None)

    def run(self) -> Work[None]:
        stored = self._saves.cache.get(_CACHE)
        cached = {
            key: words
            for key, words in (stored.items() if isinstance(stored, dict) else ())
            if isinstance(words, str) and set(words.split(",")[1:]) <= _KINDS.keys()
        }
        for game in reversed(self.games):
            key = f"{game.id} {game.checksum} {game.frames}"
            if key not in cached and (kinds := (yield from self._kinds_in(game))) is not None:
                cached[key] = "".join(f",{kind.value if kind else ''}" for kind in kinds)
                self._saves.cache.put(_CACHE, dict(list(cached.items())[-_MOST_CACHED:]))
            self.kinds.update(_KINDS[word] for word in cached.get(key, "").split(",")[1:])
            self.counted += 1

    def _kinds_in(self, game: GameInfo) -> Work[list[Kind | None] | None]:
        yield
        if (loaded := self._saves.library.load(game)) is None:
            return None
        survey, kinds = Survey(loaded.replay, loaded.info.start), []
        yield from survey.run()
        for catch in survey.catches:
            kinds.append((yield from kind_of(loaded.replay, catch)))
        return kinds
