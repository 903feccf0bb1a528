"""Route maps. The turns' tiles come from the independent `junctions`."""

from itertools import pairwise

import pytest

from cabinet import Game, Rules, Settings
from cabinet.patterns import Pattern, check, draw, shipped
from cabinet.patterns.route_map import panels
from tests.patterns.published import LEVEL_1
from tests.patterns.pupil import junctions

RED = (0xC8, 0x1E, 0x1E)


def test_panels_join_up_never_cross_themselves_and_number_every_turn_once():
    pattern = Pattern(LEVEL_1)
    legs = pattern.route()
    parts = panels(legs, legs[-1].tile)
    assert all(len(set(part.tiles)) == len(part.tiles) for part in parts)
    assert all(one.tiles[-1] == other.tiles[0] for one, other in pairwise(parts))
    places = zip(junctions(LEVEL_1, pattern.settings.maze), LEVEL_1, strict=True)
    turns = [tile for (tile, heading), letter in places if heading != letter]
    numbered = sorted((turn, tile) for part in parts for tile, turn in part.turns.items())
    assert numbered == list(enumerate(turns, 1))


def test_a_turn_back_keeps_its_number():
    legs = Pattern("LRRD").route()
    parts = panels(legs, legs[-1].tile)
    assert [turn for part in parts for turn in part.turns.values()] == [1, 2]


def test_a_reversal_and_a_wait_are_marked_where_they_are_made():
    legs = Pattern("R@8,26 wait 30 U").route()
    parts = panels(legs, legs[-1].tile)
    assert [part.turns for part in parts] == [{}, {(8, 26): 1, (21, 26): 2}]
    assert [part.labels for part in parts] == [{}, {(21, 26): "WAIT 30"}]


def test_a_route_that_ends_on_its_own_track_is_drawn_to_its_end():
    pattern = Pattern("wait 12 R@6,26 L@12,26")
    report = check(pattern)
    parts = panels(report.legs, report.tile)
    assert [list(part.turns.values()) for part in parts] == [[], [1], [2]]


def test_each_life_and_a_second_turn_in_a_tile_begin_a_panel():
    legs = Pattern("R@10,26+5 L+1 die R@13,26").route()
    parts = panels(legs, legs[-1].tile)
    assert [part.turns for part in parts] == [{(10, 26): 1}, {(10, 26): 2}, {(13, 26): 3}]


@pytest.mark.slow
def test_the_map_of_level_256_passes_every_hidden_dot():
    legs = shipped(256).route()
    drawn = {tile for part in panels(legs, legs[-1].tile) for tile in part.tiles}
    numbers = [turn for part in panels(legs, legs[-1].tile) for turn in part.turns.values()]
    assert numbers == [*range(1, 61)]
    assert drawn >= set(Game.start(Settings(level=256)).board.dots)
    assert draw(shipped(256)).width > 1000


@pytest.mark.slow
@pytest.mark.parametrize(("ghosts", "is_marked"), [(4, True), (0, False)])
def test_a_map_fits_a_page_and_is_red_only_where_turns_are_critical(ghosts, is_marked):
    image = draw(Pattern(LEVEL_1, settings=Settings(rules=Rules(ghosts=ghosts))))
    dpi = image.info["dpi"][0]
    assert image.width / dpi <= 7.9
    assert image.height / dpi <= 10.6
    assert (RED in {colour for _, colour in image.getcolors(1 << 16)}) == is_marked
