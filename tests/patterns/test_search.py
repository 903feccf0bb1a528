"""The search, in narrow beams. What it claims is compared with `check`."""

from dataclasses import replace
from itertools import pairwise

import pytest

from cabinet import Game, Maze, Rules, Settings
from cabinet.formats.pattern_text import Step, spell
from cabinet.mazes.graph import START, graph_of
from cabinet.patterns import Pattern, check, find
from cabinet.patterns.route import is_quick, turn_by_turn
from cabinet.patterns.search import best_route, hunt, search, steps_of
from cabinet.patterns.search.corridors import Corridors, lanes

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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("levels", "settings"),
    [
        ((3, 4), SHORT),
        ((2,), Settings(difficulty="hard", maze=SHORT.maze, rules=Rules(speed_up=True))),
    ],
    ids=["two levels", "speed-up chip"],
)
def test_the_figures_that_a_search_gives_are_those_of_checking_its_pattern(levels, settings):
    boards = [Game.start(replace(settings, level=level)).board for level in levels]
    route = best_route(boards, "clear", 3, "0")
    reports = [check(Pattern(spell(steps_of(route)), (), settings), level) for level in levels]
    assert all(report.cleared and report.turns == route.turns for report in reports)
    assert sum(report.spoilers for report in reports) == route.spoilers
    assert not any(report.ghosts for report in reports)


@pytest.mark.slow
def test_a_seed_gives_the_same_steps_on_any_number_of_cores_and_none_is_worse():
    settings = Settings(maze=dots_only_in([26]), rules=Rules(ghosts=1))
    one, two = (list(search((1,), settings, "clear", 5, 2, 1, jobs=n)) for n in (1, 2))
    assert one == two
    assert len(one) == 3
    assert (one[-1].pattern.levels, one[-1].pattern.settings) == ((1,), settings)
    ranks = [best.rank for best in one if best]
    assert all(later <= earlier for earlier, later in pairwise(ranks))


@pytest.mark.slow
def test_a_search_for_the_score_eats_the_ghost_on_an_energizer(monkeypatch):
    monkeypatch.setattr(hunt, "_HORIZON", 45)
    monkeypatch.setattr(hunt, "_PLAYED_PER_CHECKED", 6)
    rows = tuple(row.replace("o#", ".#") for row in dots_only_in([26]).rows)
    settings = Settings(maze=Maze(rows), rules=Rules(ghosts=1))
    route = best_route([Game.start(settings).board], "score", 1, "0")
    report = check(Pattern(spell(steps_of(route)), (), settings))
    assert report.cleared
    assert report.ghosts == report.offered.ghosts == 1


@pytest.mark.slow
def test_the_search_counts_quick_turns_as_a_report_does():
    settings = Settings(maze=dots_only_in([23, 26]), rules=Rules(ghosts=0))
    route = best_route([Game.start(settings).board], "clear", 2, "0")
    whole = Pattern(spell(Step(leg.direction.name[0]) for leg in route.legs() if leg.direction))
    turns = turn_by_turn(whole.route())
    assert route.hard_turns == sum(map(is_quick, [None, *turns], turns)) > 0


def test_the_lanes_of_level_256_reach_every_dot_by_few_junctions():
    board = Game.start(Settings(level=256)).board
    graph = graph_of(board)
    kept = lanes(graph, board.dots)
    assert set(kept.distances(START)) >= set(board.dots)
    assert len(kept.junctions) < len(graph.junctions) / 4


@pytest.mark.parametrize("levels", [(), (255, 256)])
def test_there_is_no_search_for_no_level_or_for_level_256_with_another(levels):
    with pytest.raises(ValueError, match="1 to 255, or for level 256 alone"):
        find(levels)


@pytest.mark.slow
def test_the_distance_left_is_exact_for_a_corridor_that_begins_here():
    corridors = Corridors(Game.start().board)
    straight_on = corridors.first[0]
    onward = straight_on.next[0]
    assert [move.legs[0].tile for move in (onward, onward.next[0])] == [(9, 26), (6, 26)]
    assert corridors.to_cover(0, straight_on.junction) == 0
    assert corridors.to_cover(onward.corridor, straight_on.junction) == 3
