"""The shipped set. Its limits are the manual's, and scores follow from the arcade's rules."""

import re
from pathlib import Path

import pytest

import cabinet.patterns
from cabinet import Game, Replay, Rules, Settings
from cabinet.patterns import Pattern, check, play, shipped
from cabinet.patterns.late import LateCases
from cabinet.patterns.search.routes import FRUIT_FRAMES
from cabinet.patterns.shipped_set import GOALS, kinds_of_level, shipped_patterns, shipped_text

FILES = sorted((Path(cabinet.patterns.__file__).parent / "shipped").glob("*/*.pattern"))
CHIP = Rules(speed_up=True)
DOT_POINTS = 240 * 10 + 4 * 50
GHOST_POINTS = 4 * (200 + 400 + 800 + 1600)
FRUIT_POINTS = [100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000]
KINDS = [1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 17, 19, 21]


def points_on(level):
    """Every dot and both fruits, and no ghost."""
    return DOT_POINTS + 2 * FRUIT_POINTS[min(level, 13) - 1]


def most_points_on(level, hard=False):
    """Ghosts turn blue on levels 1 to 16 and 18, and on the hard setting on 1 to 13 and 15."""
    has_blue = level in ((*range(1, 14), 15) if hard else (*range(1, 17), 18))
    return points_on(level) + GHOST_POINTS * has_blue


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_every_level_has_one_pattern(goal, difficulty):
    patterns = shipped_patterns(goal, Settings(difficulty=difficulty))
    assert sorted(level for each in patterns for level in each.levels) == [*range(1, 257)]
    assert {each.settings for each in patterns} == {Settings(difficulty=difficulty)}


def test_where_no_ghost_turns_blue_the_pattern_that_clears_is_the_one_that_scores():
    assert all(shipped(level, "score") == shipped(level) for level in (17, 19, 21, 255))
    with pytest.raises(ValueError, match="the goal is 'clear' or 'score', not 'best'"):
        shipped(1, "best")
    with pytest.raises(ValueError, match="level must be 1 to 256"):
        shipped(257)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_file_names_the_command_that_finds_it(path):
    """tests/bench/patterns.py runs the commands."""
    text = path.read_text("utf-8")
    flags = {"clear": "", "score": "--goal score ", "speed-up": "--speed-up "}[path.parent.name]
    levels = re.search("^levels (.*)", text, re.MULTILINE)[1]
    assert f" cabinet pattern find --level {levels} {flags}--seed " in text
    assert shipped_text(Pattern.parse(text)) == text


def test_levels_that_play_alike_share_a_pattern():
    kinds = kinds_of_level(Settings(), [*range(1, 24), 255])
    assert [kind[0] for kind in kinds] == KINDS
    assert all(len({shipped(level) for level in kind}) == 1 for kind in kinds)


@pytest.mark.slow
@pytest.mark.parametrize("level", KINDS)
def test_a_shipped_pattern_clears_with_both_fruits_and_no_spoiler(level):
    pattern = shipped(level)
    report = check(pattern, level)
    assert report.cleared
    assert (report.score, report.fruits, report.spoilers) == (points_on(level), 2, 0)
    assert report.turns <= 120
    assert report.letters == len(pattern.letters)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "published"), [(1, 237), (2, 298)])
def test_a_pattern_that_scores_eats_everything_with_far_fewer_spoilers_than_a_published_one(
    level, published
):
    pattern = shipped(level, "score")
    report = check(pattern)
    assert (report.cleared, report.ghosts, report.fruits) == (True, 16, 2)
    assert report.spoilers <= published * 0.55
    assert f"{report.turns} turns, {report.spoilers} spoilers" in shipped_text(pattern)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "settings"),
    [("clear", Settings()), ("score", Settings()), ("clear", Settings(rules=CHIP))],
)
def test_each_fruit_is_taken_in_time_whichever_frame_the_level_begins_in(goal, settings):
    for level in (*KINDS, 256):
        pattern = shipped(level, goal, settings)
        cases = LateCases(Game.start(pattern.settings_on(level)).board, False)
        tally = cases.after(pattern.route(level)).tally
        assert tally.fruits == (1 if level == 256 else 2), level
        assert 0 < tally.oldest_fruit <= FRUIT_FRAMES < 540, level


@pytest.mark.slow
def test_the_route_of_level_256_takes_the_hidden_dots_too_and_the_fruit():
    report = check(shipped(256))
    board = Game.from_replay(report.replay).board
    assert (board.dots, board.dots_eaten, board.dying) == ((), 114 + 9, False)
    assert (report.cleared, report.dots_left, report.spoilers) == (True, 0, 0)
    assert report.score == 121 * 10 + 2 * 50 + 5000


@pytest.mark.parametrize("lives", [1, 2, 5])
def test_the_score_pattern_of_level_256_takes_the_nine_dots_with_each_life(lives):
    game = Game.start(Settings(level=256, lives=lives))
    assert play(shipped(256, "score"), game)
    assert (game.board.points, game.board.lives) == (6310 + 90 * (lives - 1), 1)


@pytest.mark.slow
def test_the_patterns_that_score_play_the_perfect_game_also_as_a_mame_recording(tmp_path):
    game = Game.start(Settings(lives=5))
    for level in range(1, 256):
        before = game.board.points
        assert play(shipped(level, "score"), game), level
        assert (game.board.level, game.board.points - before) == (level, most_points_on(level))
    assert play(shipped(256, "score"), game)
    assert game.board.points == 3_333_360
    game.replay.save(tmp_path / "perfect.inp")
    assert Replay.load(tmp_path / "perfect.inp") == game.replay


@pytest.mark.slow
@pytest.mark.parametrize(
    ("goal", "settings"),
    [
        ("clear", Settings()),
        ("clear", Settings(difficulty="hard")),
        ("score", Settings(difficulty="hard")),
        ("clear", Settings(rules=CHIP)),
        ("clear", Settings(difficulty="hard", rules=CHIP)),
    ],
)
def test_the_patterns_play_one_after_another_until_the_levels_no_longer_change(goal, settings):
    game = Game.start(settings)
    for level in range(1, 23):
        before = game.board.points
        assert play(shipped(level, goal, settings), game), level
        points = most_points_on(level, hard=True) if goal == "score" else points_on(level)
        assert (game.board.level, game.board.points - before) == (level, points)
    last = shipped(256, goal, settings)
    assert play(last, Game.start(last.settings_on()))
