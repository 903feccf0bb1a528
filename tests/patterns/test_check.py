"""Checking and playing. Figures come from `published`, and from the independent `Pupil`."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from cabinet import Game, Maze, Phase, Rules, Settings, Switch
from cabinet.patterns import Pattern, PatternError, check, play, survival
from tests.patterns.published import LEVEL_1, LEVEL_21
from tests.patterns.pupil import Pupil

NO_GHOSTS = Settings(rules=Rules(ghosts=0))


def turn_tiles(pattern):
    return [leg.tile for leg in pattern.route() if leg.is_turn]


@cache
def report_of(letters, level):
    return check(Pattern(letters), level)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("letters", "level", "figures"),
    [(LEVEL_1, 1, (3400, 80, 157)), (LEVEL_21, 21, (12600, 76, 169))],
    ids=["level 1", "level 21"],
)
def test_a_published_pattern_has_its_published_figures(letters, level, figures):
    report = report_of(letters, level)
    assert report.cleared
    assert (report.score, report.turns, report.spoilers) == figures
    assert (report.fruits, report.dots_left, report.caught_by) == (2, 0, None)


@pytest.mark.slow
def test_merged_boards_name_the_same_spoilers_as_playing_each_case_alone():
    critical = report_of(LEVEL_21, 21).critical
    start = Game.start(Settings(level=21)).board
    for turn in (9, 42, 55, 56, 76):
        alone = [
            frames
            for frames in (1, 2, 3, 4)
            if Pupil(LEVEL_21, start.settings.maze, {turn: frames}).outcome(start.copy())
            != (True, 12600)
        ]
        assert tuple(alone) == critical.get(turn, ())


@pytest.mark.slow
def test_the_replay_holds_what_the_notation_says_and_ends_with_the_level_cleared():
    replay = report_of(LEVEL_1, 1).replay
    game = Game.start()
    pupil = Pupil(LEVEL_1, game.board.settings.maze)
    while game.board.phase is Phase.PLAY:
        game.step(pupil.direction(game.board).switch)
    assert list(replay)[:-1] == list(game.replay)[:-1]
    board = Game.from_replay(replay).board
    assert (board.phase, board.score) == (Phase.CLEARED, 3400)


def test_a_death_is_reported_with_its_ghost_tile_and_letter():
    report = report_of(LEVEL_21, 5)
    board = Game.start(Settings(level=5)).board
    pupil = Pupil(LEVEL_21, board.settings.maze)
    assert pupil.outcome(board) == (False, report.score)
    assert (report.cleared, report.critical) == (False, {})
    assert (report.caught_by, report.tile) == (board.caught_by.name, board.pacman.tile)
    assert report.letters == pupil.index + 1


def test_the_last_letter_is_held_as_far_as_the_next_junction():
    report = check(Pattern("LD"))
    assert (report.cleared, report.caught_by, report.tile) == (False, None, (9, 29))
    assert (report.letters, report.turns, report.dots_left) == (2, 1, 244 - 7)


@pytest.mark.slow
def test_letters_after_the_last_dot_are_not_counted():
    assert check(Pattern(LEVEL_21 + "D"), 21) == report_of(LEVEL_21, 21)


def test_a_letter_that_leads_into_a_wall_is_named_by_its_line_and_position():
    with pytest.raises(PatternError) as error:
        check(Pattern.parse("LDR\nDRD"))
    assert str(error.value) == "<pattern>:2: letter 6, D, leads into a wall at tile (15, 32)"


def test_a_first_r_sets_off_to_the_right():
    report = check(Pattern("RD", settings=NO_GHOSTS))
    assert (report.tile, report.turns) == ((18, 29), 2)


def test_a_letter_that_turns_back_acts_on_leaving_the_junction_before():
    assert turn_tiles(Pattern("LRR")) == [(11, 26)]
    assert check(Pattern("LRR", settings=NO_GHOSTS)).tile == (18, 26)


def test_a_dead_end_takes_a_letter_at_its_end():
    rows = list(Settings().maze.rows)
    rows[23] = rows[23][:9] + "#" + rows[23][10:]
    settings = replace(NO_GHOSTS, maze=Maze(tuple(rows)))
    pattern = Pattern("LRU", settings=settings)
    assert turn_tiles(pattern) == [(10, 26), (12, 26)]
    assert check(pattern).tile == (12, 23)


@pytest.mark.slow
def test_play_takes_late_turns_and_records_them():
    game = Game.start()
    assert 2 in report_of(LEVEL_1, 1).critical[16]
    assert not play(Pattern(LEVEL_1), game, late={16: 2})
    assert Game.from_replay(game.replay).board == game.board
    assert game.board.dying


def test_play_refuses_a_game_that_is_not_running():
    with pytest.raises(ValueError, match="no game is running"):
        play(Pattern(LEVEL_1), Game())


@pytest.mark.slow
def test_survival_is_whole_with_no_delay_and_seeded_with_some():
    pattern = Pattern(LEVEL_21, (21,))
    assert survival(pattern, frames=range(1), games=2) == 1
    shares = [survival(pattern, frames=range(4, 5), share=0.01, games=8, seed=3) for _ in "ab"]
    assert 0 < shares[0] == shares[1] < 1


@pytest.mark.slow
def test_boards_with_equal_play_keys_play_on_alike():
    """Late turns make boards that differ in their past, and meet again."""
    start, met = Game.start(Settings(level=21)).board, {}
    for turn in range(1, 13):
        for frames in (1, 2):
            board = start.copy()
            pupil = Pupil(LEVEL_21, board.settings.maze, {turn: frames})
            while board.frame < start.frame + 420:
                board.step(pupil.direction(board).switch)
            met.setdefault(board.play_key(), []).append(board)
    assert 1 < len(met) < 12
    for first, *others in met.values():
        for switches in Random(0).choices([Switch.LEFT, Switch.UP, Switch.RIGHT], k=8):
            for board in (first, *others):
                for _ in range(25):
                    board.step(switches)
        assert all(other.play_key() == first.play_key() for other in others)
        assert all(other.picture() == first.picture() for other in others)
