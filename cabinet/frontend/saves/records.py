"""The top tens: one for each set of settings."""

import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Final

from cabinet.board import Maze, Settings, setting_word
from cabinet.formats.rules_text import rule_words
from cabinet.formats.saved_game import GameInfo
from cabinet.formats.state_json import Record

PLACES: Final = 10
LAST_GAME_PREFIX: Final = "last-game-"
"""Begins the name of the one game that version 1 kept."""


def maze_code(maze: Maze) -> str:
    return f"{zlib.crc32(''.join(maze.rows).encode()):08x}"


@lru_cache(maxsize=16)
def score_key(settings: Settings, maze: str | None = None) -> str:
    """Names a top ten. Coinage does not affect scores. `maze` is the code of another maze."""
    words = [f"lives {settings.lives}", f"bonus {setting_word(settings.bonus)}"]
    words.append(settings.difficulty)
    if maze is not None or settings.maze != Settings().maze:
        words.append(f"maze {maze or maze_code(settings.maze)}")
    words += [f"{name} {word}" for name, word in rule_words(settings.rules).items()]
    return ", ".join(words)


def record_name(game: str, player: int) -> str:
    return f"{game} player {player}"


def records_of(game: GameInfo) -> Iterator[tuple[str, Record]]:
    """What a saved game scored while it counted."""
    for player, (score, level) in enumerate(game.counted, 1):
        record = Record(game.settings, score, level, game.date, game=game.name)
        yield record_name(game.name, player), record


class Records:
    def __init__(self) -> None:
        self._tables: dict[str, dict[str, Record]] = {}

    def table(self, key: str) -> Mapping[str, Record]:
        """By name, best first. Of equal scores the older comes first."""
        return self._tables.get(key, {})

    def all(self) -> dict[str, Record]:
        return {name: record for table in self._tables.values() for name, record in table.items()}

    def high_score(self, key: str) -> int:
        return next((record.score for record in self.table(key).values()), 0)

    def offer(self, name: str, record: Record) -> bool:
        """Add an entry, or raise it. Initials are never lost. Says whether anything changed."""
        before = self.table(record.settings)
        known = before.get(name, record)
        best = record if record.score > known.score else known
        table = {**before, name: best._replace(initials=record.initials or known.initials)}
        # A high score from version 1 gives way to that version's last game, if that made it.
        played = {each.score for each in table.values() if each.game.startswith(LAST_GAME_PREFIX)}
        entries = [
            (each_name, each)
            for each_name, each in table.items()
            if each.score and (each.game or each.score not in played)
        ]
        entries.sort(key=lambda entry: (-entry[1].score, entry[1].date, entry[0]))
        self._tables[record.settings] = after = dict(entries[:PLACES])
        return after != before
