"""Finding a pattern: several beam searches, on several cores, of which the best is kept."""

import gc
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice, repeat
from random import Random
from typing import Final, NamedTuple

from cabinet.board import Board, Settings
from cabinet.formats.pattern_steps import Step, spell
from cabinet.game import Game
from cabinet.patterns.beam import Candidate
from cabinet.patterns.corridors import Corridors
from cabinet.patterns.drive import prizes
from cabinet.patterns.hunt import Hunt
from cabinet.patterns.late import Cases
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.report import Report, check
from cabinet.patterns.route import SPLIT_SCREEN, TIMED_HARDNESS
from cabinet.patterns.shipped_set import GOALS, check_goal
from cabinet.patterns.sweep import Sweep

WIDTH: Final = 40
TRIES: Final = 4
_FIRST_WIDTH: Final = 8
"""A narrow search comes before the tries, so that there is soon something to keep."""
_HUNT_SHARES: Final = (2, 2, 4, 12)
"""Each hunt's width, in sixths. A later one has fewer energizers to choose from, and more late
cases to keep."""


class Found(NamedTuple):
    """A pattern, with its report on each kind of level that it is for."""

    pattern: Pattern
    reports: tuple[Report, ...]

    @property
    def spoilers(self) -> int:
        return sum(report.spoilers for report in self.reports)

    @property
    def rank(self) -> tuple[int, ...]:
        """The better of two patterns has the smaller."""
        first, points = self.reports[0], sum(report.score for report in self.reports)
        effort = first.turns + len(first.quick) + TIMED_HARDNESS * len(first.timed)
        return -points, self.spoilers, effort, first.frames


class _Task(NamedTuple):
    levels: tuple[int, ...]
    settings: Settings
    goal: str
    width: int
    seed: str


def kinds_of_level(settings: Settings, levels: Iterable[int]) -> list[list[int]]:
    """The levels in groups that have the same speeds, timers and limits, and so play alike."""
    kinds: dict[object, list[int]] = {}
    for level in levels:
        board = Game.start(replace(settings, level=level)).board
        # Level 256 has the figures of those before it, but not their maze.
        kinds.setdefault((board.difficulty_key, level == SPLIT_SCREEN), []).append(level)
    return list(kinds.values())


def check_levels(levels: tuple[int, ...]) -> None:
    """Raise a ValueError if no one pattern could be for all of them."""
    if not levels or (SPLIT_SCREEN in levels and len(set(levels)) > 1):
        raise ValueError("a pattern is for some of the levels 1 to 255, or for level 256 alone")


def search(
    levels: Iterable[int],
    settings: Settings | None = None,
    *,
    goal: str = GOALS[0],
    seed: int = 0,
    tries: int = TRIES,
    width: int = WIDTH,
    jobs: int = 1,
) -> Generator[Found | None, None, None]:
    """Give the best so far after a quick look, and after each try, the same for any `jobs`."""
    settings, levels = settings or Settings(), tuple(levels)
    check_levels(levels)
    check_goal(goal)
    if tries < 1 or width < 1 or jobs < 1:
        raise ValueError("tries, width and jobs must each be 1 or more")
    widths = [min(width, _FIRST_WIDTH), *[width] * tries]
    tasks = [_Task(levels, settings, goal, each, f"{seed}/{n}") for n, each in enumerate(widths)]

    from cabinet.processes import ordered_map  # A web page has no processes.

    best: Found | None = None
    with closing(ordered_map(_try, tasks, jobs)) as results:
        for found in results:
            if found is not None and (best is None or found.rank < best.rank):
                best = found
            yield best


def find(
    levels: Iterable[int],
    settings: Settings | None = None,
    *,
    goal: str = GOALS[0],
    seed: int = 0,
    tries: int = TRIES,
    width: int = WIDTH,
    jobs: int = 1,
) -> Pattern | None:
    """The best pattern that clears all these levels: by points, then spoilers, then turns."""
    *_, best = search(levels, settings, goal=goal, seed=seed, tries=tries, width=width, jobs=jobs)
    return None if best is None else best.pattern


def _try(task: _Task) -> Found | None:
    """The cycle collector is paused: it would walk the boards again and again, and free none."""
    levels = [kind[0] for kind in kinds_of_level(task.settings, task.levels)]
    boards = [Game.start(replace(task.settings, level=level)).board for level in levels]
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        route = best_route(boards, task.goal, task.width, task.seed)
    finally:
        if was_collecting:
            gc.enable()
    if route is None:
        return None
    pattern = Pattern(spell(steps_of(route)), task.levels, task.settings)
    reports = tuple(check(pattern, level) for level in levels)
    return Found(pattern, reports) if all(report.cleared for report in reports) else None


def best_route(boards: list[Board], goal: str, width: int, seed: str) -> Candidate | None:
    """One try, for some boards at the start of their levels."""
    corridors, random = Corridors(boards[0]), Random(seed)
    levels = [Cases(board, True) for board in boards]
    routes = [Candidate(levels, move, corridors.dotted) for move in corridors.first]
    if goal == "score" and all(prizes(board).ghosts for board in boards):
        for shares in islice(chain(_HUNT_SHARES, repeat(1)), len(boards[0].energizers)):
            hunt = Hunt(corridors, boards[0], -(-width * shares // 6), random)
            routes = hunt.after(routes) or routes
        # After the hunts, the ghosts of the late cases are all over the maze.
        width *= 3
    return Sweep(corridors, boards, width, random).finish(routes)


def steps_of(route: Candidate) -> list[Step]:
    """Letters, or on the split screen each turn with its tile, as far as the last dot."""
    legs = [leg for leg in route.legs()[: route.levels[0].legs] if leg.direction is not None]
    is_split = route.board.level == SPLIT_SCREEN
    steps: list[Step] = []
    for leg in legs:
        if leg.wait is not None:
            steps.append(Step("", frames=leg.wait))
        if leg.direction is not None and (leg.is_turn or leg is legs[-1] or not is_split):
            steps.append(Step(leg.direction.name[0], leg.tile if is_split else None))
    return steps
