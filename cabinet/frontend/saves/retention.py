"""Which saved games give way to newer ones."""

from collections.abc import Collection, Sequence
from typing import Final

from cabinet.formats.saved_game import GameInfo, Status
from cabinet.render.monitor import FPS

ALWAYS_KEPT: Final = 20
"""The newest games stay, even if storage is full."""
KEPT_OF_EACH_KIND: Final = 50
_LONG: Final = 60 * FPS


def is_ordinary(game: GameInfo, records: Collection[str]) -> bool:
    """Any other stays until it is deleted."""
    is_protected = game.kept or game.name in records
    return game.status in (Status.OVER, Status.PRACTICE) and not is_protected


def outdated(newest_first: Sequence[GameInfo], records: Collection[str], spared: int) -> set[str]:
    """The ordinary games beyond the newest so many of their kind.

    Short games push out only short ones, and retries after a rewind only other retries.
    """
    kinds: dict[tuple[bool, bool], list[str]] = {}
    for game in newest_first:
        if is_ordinary(game, records):
            kinds.setdefault((game.is_retry, game.frame - game.start >= _LONG), []).append(
                game.name
            )
    old = {name for names in kinds.values() for name in names[spared:]}
    return old - {game.name for game in newest_first[:ALWAYS_KEPT]}
