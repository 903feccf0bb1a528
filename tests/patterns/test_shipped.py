"""The shipped set. Its limits are the manual's, and scores follow from the arcade's rules."""

import pytest

from cabinet import Game, Phase, Settings
from cabinet.patterns import check, play, shipped
from cabinet.patterns.beam import FRUIT_FRAMES
from cabinet.patterns.drive import Driver, Watch
from cabinet.patterns.search import kinds_of_level
from cabinet.patterns.shipped_set import shipped_texts

DOT_POINTS = 240 * 10 + 4 * 50
FRUIT_POINTS = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000]
KINDS = [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 17, 19, 21]


def points_on(level):
    """Every dot and both fruits, and no ghost."""
    return DOT_POINTS + 2 * FRUIT_POINTS[min(level, 13) - 1]


def test_every_level_but_the_last_has_one_pattern_at_factory_settings():
    assert sorted(level for each in shipped_texts() for level in each.levels) == [*range(1, 256)]
    assert {each.settings for each in shipped_texts()} == {Settings()}
    with pytest.raises(ValueError, match="levels 1 to 255"):
        shipped(256)


def test_levels_that_play_alike_share_a_pattern():
    kinds = kinds_of_level(Settings(), [*range(1, 24), 255])
    assert [kind[0] for kind in kinds] == KINDS
    assert all(len({shipped(level) for level in kind}) == 1 for kind in kinds)


@pytest.mark.parametrize("level", KINDS)
def test_a_shipped_pattern_clears_with_both_fruits_and_no_spoiler(level):
    pattern = shipped(level)
    report = check(pattern, level)
    assert report.cleared
    assert (report.score, report.fruits, report.spoilers) == (points_on(level), 2, 0)
    assert report.turns <= 120
    assert report.letters == len(pattern.letters)


@pytest.mark.parametrize("level", KINDS)
def test_a_fruit_is_taken_in_time_whichever_frame_the_level_begins_in(level):
    driver = Driver(Game.start(Settings(level=level)).board, Watch(0))
    for leg in shipped(level).legs:
        driver.follow(leg)
    assert 0 < driver.watch.oldest_fruit <= FRUIT_FRAMES < 540


def test_the_patterns_play_a_whole_game_to_level_256_with_one_extra_life_and_no_death():
    game = Game.start()
    for level in range(1, 256):
        before = game.board.points
        assert play(shipped(level), game), level
        assert (game.board.level, game.board.points - before) == (level, points_on(level))
    board = game.hold(0, until=lambda board: board.phase is Phase.PLAY)
    assert (board.level, board.lives) == (256, 4)
