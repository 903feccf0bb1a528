"""The top tens: one for each set of settings, worked out from the saved games."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from cabinet.board import Maze, Settings
from cabinet.formats.maze_lines import maze_to_lines
from cabinet.formats.saved_game import GameInfo, Score, checksum

PLACES: Final = 10


class Entry(NamedTuple):
    game: GameInfo
    player: int

    @property
    def score(self) -> Score:
        return self.game.scores[self.player - 1]

    @property
    def name(self) -> str:
        return self.score.initials or "---"

    @classmethod
    def all_of(cls, game: GameInfo) -> list["Entry"]:
        return [cls(game, player) for player in range(1, len(game.scores) + 1)]

    @property
    def key(self) -> tuple[str, int, int]:
        """Two forks of a game have the same key for a score that was made before they differed."""
        return self.game.id, self.player, self.score.points


def maze_code(maze: Maze) -> str:
    """A checksum of the maze's rows and zones."""
    return f"{checksum(''.join(maze_to_lines(maze))):08x}"


@lru_cache(maxsize=16)
def top_ten_key(settings: Settings, speed: int = 100, maze: str | None = None) -> str:
    """Names the top ten for these settings, or for them in the maze whose code is `maze`."""
    words = [f"lives {settings.lives}", f"bonus {settings.bonus or 'none'}", settings.difficulty]
    if maze is not None or settings.maze != Settings().maze:
        words.append(f"maze {maze or maze_code(settings.maze)}")
    words += [f"{name} {word}" for name, word in settings.rules.changes().items()]
    if settings.level != 1:
        words.append(f"from level {settings.level}")
    if speed != 100:
        words.append(f"speed {speed}%")
    return ", ".join(words)


def top_tens(games: Iterable[GameInfo]) -> dict[str, list[Entry]]:
    """By key, best first. Of equal scores, the older comes first."""
    ranked = sorted(
        (-score.points, game.date, game.id, player, not score.initials, game.file, game)
        for game in games
        for player, score in enumerate(game.scores, 1)
        if score.points
    )
    tables: dict[str, list[Entry]] = {}
    for _, _, _, player, _, _, game in ranked:
        table = tables.setdefault(game.settings, [])
        if len(table) < PLACES:
            entry = Entry(game, player)
            if not table or table[-1].key != entry.key:
                table.append(entry)
    return tables
