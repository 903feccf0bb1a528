"""The search, in narrow beams. What it claims is compared with `check`."""

from itertools import pairwise

import pytest

from cabinet import Maze, Rules, Settings
from cabinet.patterns import check, find
from cabinet.patterns.corridors import Corridors
from cabinet.patterns.search import search

ARCADE = Settings().maze


def dots_only_in(rows):
    """A short level, for a short search."""
    return Maze(
        tuple(
            line if row + 3 in rows else line.replace(".", "_").replace("o", "_")
            for row, line in enumerate(ARCADE.rows)
        )
    )


SHORT = Settings(maze=dots_only_in([23]))


@pytest.mark.parametrize(
    ("levels", "settings"),
    [
        ((3, 4), SHORT),
        ((2,), Settings(difficulty="hard", maze=SHORT.maze, rules=Rules(speed_up=True))),
    ],
    ids=["two levels", "speed-up chip"],
)
def test_the_figures_that_a_search_gives_are_those_of_checking_its_pattern(levels, settings):
    *_, last = search(levels, settings, width=3, tries=1, seed=0)
    assert (last.best.levels, last.best.settings) == (levels, settings)
    reports = [check(last.best, level) for level in levels]
    assert all(report.cleared and report.turns == last.turns for report in reports)
    assert sum(report.spoilers for report in reports) == last.spoilers
    assert min(report.fruits for report in reports) >= 2 - last.fruits_missed


def test_a_seed_gives_the_same_steps_on_any_number_of_cores_and_none_is_worse():
    settings = Settings(maze=dots_only_in([26]), rules=Rules(ghosts=1))
    one, two = (list(search([1], settings, width=1, tries=2, seed=5, jobs=n)) for n in (1, 2))
    assert one == two
    assert [step.tries_done for step in one] == [0, 1, 2]
    ranks = [(step.fruits_missed, step.spoilers, step.turns) for step in one if step.best]
    assert ranks
    assert all(later <= earlier for earlier, later in pairwise(ranks))


@pytest.mark.parametrize("levels", [(), (256,)])
def test_there_is_no_search_for_no_level_or_for_level_256(levels):
    with pytest.raises(ValueError, match="1 to 255"):
        find(levels)


def test_the_distance_left_is_exact_for_a_corridor_that_begins_here():
    corridors = Corridors(ARCADE)
    straight_on = corridors.first[0]
    onward = straight_on.next[0]
    assert (straight_on.end, onward.end) == ((9, 26), (6, 26))
    assert corridors.to_cover(0, straight_on.junction) == 0
    assert corridors.to_cover(onward.corridor, straight_on.junction) == 3
