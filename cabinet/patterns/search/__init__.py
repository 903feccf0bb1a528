"""Finding a pattern: several beam searches, on several cores, of which the best is kept."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice, repeat
from random import Random
from typing import Final, NamedTuple

from cabinet.board import Board, Settings
from cabinet.formats.pattern_text import DIE, Step, spell
from cabinet.game import Game
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.follow import GOES_ON, follow_all
from cabinet.patterns.late import LateCases, prizes
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.report import Report, check
from cabinet.patterns.route import SPLIT_SCREEN, route
from cabinet.patterns.search.corridors import TIMED_HARDNESS, Corridors
from cabinet.patterns.search.hunt import GhostSearch
from cabinet.patterns.search.routes import Candidate, DotSearch
from cabinet.patterns.shipped_set import GOALS, check_goal, kinds_of_level
from cabinet.pilot.beam import without_collector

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
        """A sort key that puts the better pattern first."""
        first, points = self.reports[0], sum(report.score for report in self.reports)
        effort = first.turns + len(first.quick) + TIMED_HARDNESS * len(first.timed)
        return -points, self.spoilers, effort, first.frames


def check_levels(levels: tuple[int, ...]) -> None:
    """Raise a ValueError if no one pattern could be for all of them."""
    if not levels or (SPLIT_SCREEN in levels and len(set(levels)) > 1):
        raise ValueError("a pattern is for some of the levels 1 to 255, or for level 256 alone")


def search(
    levels: tuple[int, ...],
    settings: Settings,
    goal: str,
    seed: int,
    tries: int,
    width: int,
    jobs: int,
) -> Generator[Found | None, None, None]:
    """Give the best so far after a quick look, and after each try, the same for any `jobs`."""
    check_levels(levels)
    check_goal(goal)
    if tries < 1 or width < 1 or jobs < 1:
        raise ValueError("tries, width and jobs must each be 1 or more")
    widths = [min(width, _FIRST_WIDTH), *[width] * tries]
    tasks = [(each, f"{seed}/{number}") for number, each in enumerate(widths)]

    from cabinet.processes import ordered_map  # A web page has no processes.

    best: Found | None = None
    with closing(ordered_map(partial(_try, levels, settings, goal), tasks, jobs)) as results:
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
    *_, best = search(tuple(levels), settings or Settings(), goal, seed, tries, width, jobs)
    return None if best is None else best.pattern


def _try(
    levels: tuple[int, ...], settings: Settings, goal: str, task: tuple[int, str]
) -> Found | None:
    """One search, with the task's width and seed."""
    one_of_each = [kind[0] for kind in kinds_of_level(settings, levels)]

    def one_life(*boards: Board) -> list[Step]:
        found = without_collector(lambda: best_route(list(boards), goal, *task))
        return [] if found is None else steps_of(found)

    steps = one_life(*(Game.start(replace(settings, level=level)).board for level in one_of_each))
    if not steps:
        return None
    if SPLIT_SCREEN in levels and goal == "score":
        # The hidden dots come back with each life, and one more route serves all the later lives.
        start = Game.start(replace(settings, level=SPLIT_SCREEN, lives=5)).board
        first, next_life = _until_caught(steps, start)
        if next_life is not None and (later := one_life(next_life)):
            steps = [*first, DIE, *_until_caught(later, next_life)[0]]
    pattern = Pattern(spell(steps), levels, settings)
    reports = tuple(check(pattern, level) for level in one_of_each)
    return Found(pattern, reports) if all(report.cleared for report in reports) else None


def _until_caught(steps: list[Step], board: Board) -> tuple[list[Step], Board | None]:
    """Steps on level 256 that go on to where a ghost will come, and the board of the next life."""
    maze = board.settings.maze
    end = route(steps, maze, SPLIT_SCREEN, 1)[-1]
    turns = [Step(way.name[0], tile) for tile in end.tiles for way in end.graph.exits(tile)]
    for longer in [steps, *([*steps, turn] for turn in turns)]:
        *legs, last, _ = route([*longer, DIE], maze, SPLIT_SCREEN, 2)
        node, dots_left = SearchNode(board.copy(), end.graph), board.dots_left - len(board.dots)
        # Some ways end inside a wall, which neither Pac-Man nor a ghost can leave or enter.
        if last.graph.exits(last.tile) and follow_all(node, [*legs, last]) == GOES_ON:
            if node.board.dots_left == dots_left:
                return longer, node.board
    return steps, None


def best_route(boards: list[Board], goal: str, width: int, seed: str) -> Candidate | None:
    """One try, for some boards at the start of their levels."""
    corridors, random = Corridors(boards[0]), Random(seed)
    levels = [LateCases(board, True) for board in boards]
    routes = [Candidate(levels, branch, corridors.dotted, None) for branch in corridors.first]
    if goal == "score" and all(prizes(board).ghosts for board in boards):
        for shares in islice(chain(_HUNT_SHARES, repeat(1)), len(boards[0].energizers)):
            hunt = GhostSearch(corridors, boards[0], -(-width * shares // 6), random)
            routes = hunt.after(routes) or routes
        # After the hunts, the ghosts of the late cases are all over the maze.
        width *= 3
    return DotSearch(corridors, boards, width, random).finish(routes)


def steps_of(found: Candidate) -> list[Step]:
    """A route's steps up to its last dot: letters, or on level 256 each turn with its tile."""
    legs = [leg for leg in found.legs()[: found.levels[0].legs] if leg.direction is not None]
    is_split = found.board.level == SPLIT_SCREEN
    steps: list[Step] = []
    for leg in legs:
        if leg.wait is not None:
            steps.append(Step("", frames=leg.wait))
        if leg.direction is not None and (leg.is_turn or leg is legs[-1] or not is_split):
            needs_tile = is_split or leg.turns_back
            steps.append(Step(leg.direction.name[0], leg.tile if needs_tile else None))
    return steps
