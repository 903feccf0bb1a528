"""Finding a pattern: several beam searches, on several cores, of which the best is kept."""

import gc
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from typing import Final, NamedTuple

from cabinet.board import Settings
from cabinet.game import Game
from cabinet.patterns.beam import Beam, Found
from cabinet.patterns.pattern import Pattern

WIDTH: Final = 40
TRIES: Final = 4
_FIRST_WIDTH: Final = 8
"""A narrow search comes before the tries, so that there is soon something to keep."""


class Progress(NamedTuple):
    """How a search stands. The figures are those of `best`, summed over its kinds of level."""

    tries_done: int
    best: Pattern | None
    spoilers: int = 0
    turns: int = 0
    fruits_missed: int = 0


def kinds_of_level(settings: Settings, levels: Iterable[int]) -> list[list[int]]:
    """The levels in groups that have the same speeds, timers and limits, and so play alike."""
    kinds: dict[object, list[int]] = {}
    for level in levels:
        board = Game.start(replace(settings, level=level)).board
        # Level 256 has the figures of those before it, but not their maze.
        kinds.setdefault((board.difficulty_key, level == 256), []).append(level)
    return list(kinds.values())


def search(
    levels: Iterable[int],
    settings: Settings | None = None,
    *,
    seed: int = 0,
    tries: int = TRIES,
    width: int = WIDTH,
    jobs: int = 1,
) -> Generator[Progress, None, None]:
    """Give the best so far after each try. The results are the same for any `jobs`."""
    settings, levels = settings or Settings(), tuple(levels)
    if not levels or 256 in levels:
        raise ValueError("a pattern is for levels from 1 to 255: level 256 cannot be cleared")
    if tries < 1 or width < 1 or jobs < 1:
        raise ValueError("tries, width and jobs must each be 1 or more")
    starts = [replace(settings, level=kind[0]) for kind in kinds_of_level(settings, levels)]
    widths = [min(width, _FIRST_WIDTH), *[width] * tries]
    tasks = [(starts, each, f"{seed}/{number}") for number, each in enumerate(widths)]

    from cabinet.processes import ordered_map  # A web page has no processes.

    best: Found | None = None
    with closing(ordered_map(_try, tasks, jobs)) as results:
        for done, found in enumerate(results):
            if found is not None and (best is None or found < best):
                best = found
            if best is None:
                yield Progress(done, None)
            else:
                pattern = Pattern(best.letters, levels, settings)
                yield Progress(done, pattern, best.spoilers, best.turns, best.fruits_missed)


def find(
    levels: Iterable[int],
    settings: Settings | None = None,
    *,
    seed: int = 0,
    tries: int = TRIES,
    width: int = WIDTH,
    jobs: int = 1,
) -> Pattern | None:
    """The best pattern that clears all these levels: by fruits, then spoilers, then turns."""
    *_, last = search(levels, settings, seed=seed, tries=tries, width=width, jobs=jobs)
    return last.best


def _try(task: tuple[list[Settings], int, str]) -> Found | None:
    """The cycle collector is paused: it would walk the boards again and again, and free none."""
    starts, width, seed = task
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return Beam([Game.start(start).board for start in starts], width, seed).search()
    finally:
        if was_collecting:
            gc.enable()
