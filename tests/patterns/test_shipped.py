"""The shipped set. Its limits are the manual's, and scores follow from the arcade's rules."""

import pytest

from cabinet import Game, Settings
from cabinet.patterns import check, play, shipped
from cabinet.patterns.beam import FRUIT_FRAMES
from cabinet.patterns.late import Cases
from cabinet.patterns.search import kinds_of_level
from cabinet.patterns.shipped_set import GOALS, shipped_levels, shipped_texts

DOT_POINTS = 240 * 10 + 4 * 50
GHOST_POINTS = 4 * (200 + 400 + 800 + 1600)
FRUIT_POINTS = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000]
KINDS = [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 17, 19, 21]


def points_on(level):
    """Every dot and both fruits, and no ghost."""
    return DOT_POINTS + 2 * FRUIT_POINTS[min(level, 13) - 1]


def test_every_level_has_one_pattern_at_factory_settings():
    assert shipped_levels("clear") == [*range(1, 257)]
    assert {each.settings for goal in GOALS for each in shipped_texts(goal)} == {Settings()}
    with pytest.raises(ValueError, match="to score are for levels 1 to 4, not for 5"):
        shipped(5, "score")
    with pytest.raises(ValueError, match="the goal is 'clear' or 'score', not 'best'"):
        shipped(1, "best")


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


@pytest.mark.parametrize(("level", "published"), [(1, 237), (2, 298), (3, 336), (4, 389)])
def test_a_pattern_that_scores_eats_everything_with_under_half_the_published_spoilers(
    level, published
):
    pattern = shipped(level, "score")
    report = check(pattern)
    assert (report.cleared, report.ghosts, report.fruits) == (True, 16, 2)
    assert report.score == points_on(level) + GHOST_POINTS
    assert report.spoilers <= published // 2
    assert f"{report.turns} turns, {report.spoilers} spoilers" in shipped_texts("score")[pattern]


@pytest.mark.parametrize(
    ("level", "goal"),
    [*((level, "clear") for level in (*KINDS, 256)), *((level, "score") for level in range(1, 5))],
)
def test_a_fruit_is_taken_in_time_whichever_frame_the_level_begins_in(level, goal):
    start = Game.start(Settings(level=level)).board
    tally = Cases(start, False).after(shipped(level, goal).route(level).legs).tally
    assert 0 < tally.oldest_fruit <= FRUIT_FRAMES < 540


def test_the_route_of_level_256_takes_the_hidden_dots_too_and_the_fruit():
    report = check(shipped(256))
    board = Game.from_replay(report.replay).board
    assert (board.dots, board.dots_eaten, board.dying) == ((), 114 + 9, False)
    assert (report.cleared, report.dots_left, report.spoilers) == (True, 0, 0)
    assert report.score == 121 * 10 + 2 * 50 + 5000


@pytest.mark.parametrize("first", [1, 2, 3])
def test_the_patterns_that_score_work_one_after_another(first):
    game = Game.start(Settings(level=first))
    for level in range(first, 5):
        before = game.board.points
        assert play(shipped(level, "score"), game), level
        assert game.board.points - before == points_on(level) + GHOST_POINTS
    assert play(shipped(5), game)


def test_the_patterns_play_a_whole_game_to_the_last_dot_of_level_256_with_no_death():
    game = Game.start()
    for level in range(1, 256):
        before = game.board.points
        assert play(shipped(level), game), level
        assert (game.board.level, game.board.points - before) == (level, points_on(level))
    assert play(shipped(256), game)
    assert (game.board.level, game.board.lives, game.board.dots) == (256, 4, ())
