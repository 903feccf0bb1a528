"""What the coach makes of a player's timing. Which turns are critical comes from `check`."""

from functools import cache
from pathlib import Path

import pytest

from cabinet import Board, Direction, Rules, Settings
from cabinet.frontend.coach.course import sections
from cabinet.frontend.coach.menu import open_coach
from cabinet.frontend.coach.progress import Hints, Passes, choose
from cabinet.frontend.coach.run import RUN_UP
from cabinet.frontend.coach.session import Stage
from cabinet.frontend.coach.slip import Kind
from cabinet.frontend.input.actions import Action, Click
from cabinet.game import Game
from cabinet.patterns import Pattern, check, play, shipped
from tests.frontend.coach.beginner import Beginner, Eyes
from tests.patterns.published import LEVEL_21
from tests.patterns.pupil import Pupil

PATTERN = Pattern(LEVEL_21, (21,))
NO_GHOSTS = Settings(rules=Rules(ghosts=0))
MAZE_ROWS = range(24, 272)


@cache
def critical():
    return check(PATTERN).critical


def coach(cabinet, pattern=PATTERN, speed=1.0, section=None):
    """By default on the whole level."""
    choose(cabinet.preferences, "speed", speed)
    open_coach(cabinet.ui, pattern, pattern.settings_on().level)
    cabinet.top.session.section = section
    return prepared(cabinet)


def prepared(cabinet):
    session = cabinet.top.session
    cabinet.until(lambda _: session.stage is not Stage.PREPARING)
    return session


def follow(cabinet, late=None, letters=None, swipes=False, until=lambda: False):
    """Play by the letters, to the frame, until the coach stops the game."""
    session = cabinet.top.session
    pattern, index = session.course.pattern, session.run.index
    first = session.course.legs[index - 1].step + 1 if index else 0
    pupil = Pupil(letters or pattern.letters, pattern.settings.maze, late, first)
    while session.stage not in (Stage.SLIPPED, Stage.PASSED) and not until():
        way = pupil.direction(session.run.board)
        if way is session.held:
            cabinet.update()
        else:
            (cabinet.swipe if swipes else cabinet.tap)(way.name.lower())
    return session.run.slip


@pytest.mark.parametrize(
    ("turn", "frames"), [(1, 2), (3, 1), (9, 4), (27, 3), (33, 1), (42, 3), (55, 4)]
)
def test_a_player_who_is_late_at_one_critical_turn_is_told_exactly_that_turn(cabinet, turn, frames):
    assert frames in critical()[turn]
    session = coach(cabinet)
    slip = follow(cabinet, {turn: frames})
    assert (slip.kind, slip.frames, session.run.board.dying) == (Kind.OFF_TIME, frames, False)
    assert cabinet.shows(f"TURN {turn} WAS TOO LATE")
    assert f"TURN {turn}" in cabinet.texts()
    assert cabinet.shows(f"{frames} FRAME{'S' * (frames > 1)} LATE")


def test_a_slip_shows_where_pacman_would_be_caught_and_leaves_the_maze_uncovered(cabinet):
    game = Game.start(Settings(level=21))
    play(PATTERN, game, {9: 4})
    coach(cabinet)
    slip = follow(cabinet, {9: 4})
    assert slip.catch.board.pacman == game.board.pacman
    assert cabinet.shows(f"{game.board.caught_by.name.upper()} WOULD CATCH PAC-MAN")
    eyes = cabinet.draw()
    assert [words for _, y, _, words in eyes.words if y in MAZE_ROWS] == ["CAUGHT HERE"]
    pacman = next(sprite for sprite in eyes.shown.sprites if sprite.name.startswith("pacman"))
    assert (pacman.x >> 3, pacman.y >> 3) == slip.leg.exit


def test_a_late_turn_that_does_no_harm_does_not_stop_play(cabinet):
    assert 56 not in critical()
    session = coach(cabinet)
    assert follow(cabinet, {56: 4}, until=lambda: session.run.forgiven) is None
    assert cabinet.shows("TURN 56 WAS 4 FRAMES LATE. THE PATTERN STILL WORKS.")


def test_a_late_turn_that_changes_only_the_score_is_no_slip(cabinet):
    """Ten seconds at this corner lose the cherry."""
    session = coach(cabinet, Pattern(shipped(1).letters, settings=NO_GHOSTS))
    follow(cabinet, {14: 600}, until=lambda: session.run.forgiven)
    assert cabinet.shows("THE PATTERN STILL WORKS, BUT SCORES 100 LESS.")
    assert session.stage is Stage.PLAYING


def test_after_a_slip_nothing_moves_until_the_player_goes_back_and_then_steers(cabinet):
    session = coach(cabinet)
    slip = follow(cabinet, {27: 3})
    cabinet.tap("left", "up", "right", "down").update(100)
    assert session.stage is Stage.SLIPPED
    cabinet.tap("enter", "enter").update(100)
    at_turn = session.course.starts[slip.leg_index + 1].frame
    assert session.stage is Stage.WAITING
    assert RUN_UP <= at_turn - session.run.board.frame < 3 * RUN_UP
    assert Beginner(cabinet, reaction=range(1)).play() == "LEVEL CLEARED"
    assert (session.run.board.dots_left, session.run.board.score) == (0, 12600)
    assert session.progress.passes[1:4] == [Passes(1, 1), Passes(1, 0), Passes(1, 1)]


def test_swipes_at_a_quarter_of_the_speed_are_judged_in_the_boards_frames(cabinet):
    session = coach(cabinet, speed=0.25)
    began, frame = cabinet.now, session.run.board.frame
    buttons = cabinet.app.panel().buttons
    slip = follow(cabinet, {3: 2}, swipes=True)
    assert (slip.leg_index, slip.frames) == (2, 2)
    assert session.run.board.frame - frame == pytest.approx((cabinet.now - began) * 15, abs=1)
    assert cabinet.shows("TAP TO TRY THAT TURN AGAIN")
    assert cabinet.app.panel().buttons == buttons
    cabinet.touch(Click(100, 100))
    assert session.stage is Stage.WAITING


@pytest.mark.parametrize(
    ("late", "letters", "words"),
    [
        ({1: 20}, None, "TURN 1 WAS MISSED PAC-MAN RAN PAST"),
        ({2: 900}, None, "CAUGHT PAC-MAN. HOLD RIGHT UNTIL PAC-MAN TURNS"),
        (None, "LDRDRUL", "TURN 5 WAS TOO EARLY PAC-MAN WENT UP BEFORE"),
        (None, "LDRDLL", "WRONG WAY PAC-MAN WENT LEFT. THE PATTERN GOES RIGHT"),
    ],
)
def test_leaving_the_route_stops_play_at_once(cabinet, late, letters, words):
    coach(cabinet)
    follow(cabinet, late, letters)
    assert cabinet.shows(words)


def test_a_key_that_would_leave_the_route_does_not_start_play(cabinet):
    session = coach(cabinet, shipped(1))
    cabinet.tap("down", "right", "enter").update(5)
    assert (session.stage, cabinet.shows("HOLD LEFT TO START")) == (Stage.WAITING, True)


def test_the_first_turn_is_called_for_only_past_its_opening_and_then_shown_as_held(cabinet):
    session = coach(cabinet, shipped(1))
    cabinet.tap("left")
    while session.run.board.pacman.tile != (8, 26):
        cabinet.app.draw(eyes := Eyes())
        assert (eyes.arrow, cabinet.shows("PASS THE CROSS FIRST")) == (None, True)
        cabinet.update()
    assert cabinet.shows("HOLD DOWN NOW")
    assert cabinet.tap("down").shows("DOWN IS HELD")


def test_a_wait_that_is_cut_short_is_named_as_early(cabinet):
    session = coach(cabinet, Pattern("wait 30 U", settings=NO_GHOSTS))
    cabinet.tap("left").until(lambda _: session.run.wait_left == 10)
    assert cabinet.shows("STAND AT THE WALL")
    cabinet.tap("up").until(lambda _: session.run.forgiven)
    assert cabinet.shows("TURN 1 WAS 10 FRAMES EARLY")


def test_at_full_speed_the_board_does_not_wait_at_a_reversal(cabinet):
    coach(cabinet, Pattern("R@8,26", settings=NO_GHOSTS))
    assert Beginner(cabinet).play() == "TURN 1 WAS MISSED"


def test_the_coach_begins_with_section_1_offers_the_next_and_remembers_the_place(open_cabinet):
    cabinet = open_cabinet()
    cabinet.choose("WATCH AND LEARN", "PATTERN COACH", "PRACTISE")
    assert Beginner(cabinet).play() == "SECTION 1 PASSED"
    assert cabinet.shows("THIS SECTION IS 17% LEARNT, AFTER 1 PASS.")
    assert cabinet.shows("PRESS ENTER FOR SECTION 2")
    cabinet.app.save()
    cabinet = open_cabinet().choose("WATCH AND LEARN", "PATTERN COACH")
    assert cabinet.shows("TURNS 11-20, NEW")
    assert Beginner(cabinet.answer("PRACTISE")).play() == "SECTION 2 PASSED"


def test_a_pass_with_a_slip_is_progress_but_half_as_much_as_a_clean_one(cabinet):
    coach(cabinet, section=0)
    follow(cabinet, {1: 20})
    assert follow(cabinet.tap("enter")) is None
    assert cabinet.shows("A CLEAN PASS WILL COUNT TWICE AS MUCH. THIS SECTION IS 8% LEARNT")


def test_hints_fade_with_clean_passes_and_come_back_after_a_slip(cabinet):
    session, seen = coach(cabinet, section=1), []
    for _ in range(7):
        assert session.turn == 11
        follow(cabinet, until=lambda: session.stage is Stage.PLAYING)
        seen.append(session.hints)
        assert follow(cabinet) is None
        assert session.turn == 20
        cabinet.tap("l")
    assert seen[::2] == [Hints.ROUTE, Hints.CUE, Hints.LAST_MOMENT, Hints.NONE]
    follow(cabinet, {15: 1})
    cabinet.tap("enter")
    assert session.hints is Hints.ROUTE


def test_progress_that_cabinet_1_1_stored_comes_through(home, open_cabinet):
    """That release wrote the file, after two clean passes of section 1 and one of section 2."""
    home.mkdir(exist_ok=True)
    (home / "cabinet.json").write_bytes((Path(__file__).parent / "release-1.1.0.json").read_bytes())
    cabinet = open_cabinet().choose("WATCH AND LEARN", "PATTERN COACH", "PRACTISE")
    session = prepared(cabinet)
    assert (session.course.level, session.speed, session.section) == (5, 0.75, 2)
    assert session.progress.passes[:3] == [Passes(2, 2), Passes(1, 1), Passes(0, 0)]
    assert [session.progress.hints(section) for section in (0, 1)] == [Hints.CUE, Hints.ROUTE]


def test_sections_have_about_ten_turns_and_cover_every_turn():
    assert sections(76)[-2:] == [range(61, 71), range(71, 77)]
    assert sections(13) == [range(1, 14)]
    assert sections(0) == [range(1, 1)]


@pytest.mark.parametrize(
    "stored", ["x", [1], [None] * 8, [-9] * 8, {"speed": [], "level": 0, "section": 0, "clean": 3}]
)
def test_damaged_progress_counts_as_none(cabinet, monkeypatch, stored):
    monkeypatch.setattr(cabinet.preferences, "progress", lambda name: stored)
    open_coach(cabinet.ui, PATTERN)
    assert cabinet.shows("TURNS 1-10, NEW")


def test_a_pattern_that_fails_is_coached_as_far_as_pacman_survives(cabinet):
    session = coach(cabinet, Pattern(LEVEL_21, (5,)))
    assert follow(cabinet) is None
    assert cabinet.shows("THE PATTERN ENDS HERE")
    assert not session.run.board.dying
    cabinet.tap("esc").move_to("SECTION").tap("left").answer("PRACTISE")
    prepared(cabinet)
    assert cabinet.tap("enter", "b", "l").shows("NOTHING TO PRACTISE")


def test_the_menu_offers_level_256_and_the_goal_and_remembers_them(open_cabinet):
    cabinet = open_cabinet().choose("WATCH AND LEARN", "PATTERN COACH")
    cabinet.move_to("LEVEL").tap("left").answer("PRACTISE")
    assert cabinet.top.session.course.pattern == shipped(256)
    cabinet.tap("esc").move_to("GOAL").tap("right").move_to("LEVEL").tap("left").app.save()
    cabinet = open_cabinet().choose("WATCH AND LEARN", "PATTERN COACH", "PRACTISE")
    assert cabinet.top.session.course.pattern == shipped(4, "score")


def test_the_coach_sets_no_high_score_and_leaves_the_players_game_alone(cabinet):
    before = cabinet.play().update(30).tap("esc").board.copy()
    high_score = cabinet.high_score()
    session = coach(cabinet)
    assert follow(cabinet) is None
    assert session.run.board.score == 12600
    cabinet.app.save()
    assert (cabinet.board, cabinet.high_score()) == (before, high_score)


def test_losing_the_focus_pauses_until_the_player_steers(cabinet):
    session = coach(cabinet)
    cabinet.tap("left").update(3).app.pause()
    frame = session.run.board.frame
    assert cabinet.tap("f", "enter").update(20).top.session.run.board.frame == frame
    assert cabinet.tap("left").top.session.run.board.frame == frame + 1
    assert session.held is Direction.LEFT


def test_the_x_ray_can_be_turned_off_by_a_button(cabinet):
    cabinet.ui.view.toggle_xray()
    coach(cabinet)
    assert Action.XRAY in [button.action for button in cabinet.app.panel().buttons]
    assert cabinet.touch(Action.XRAY).ui.view.xray is None


def test_no_update_steps_many_frames(cabinet, monkeypatch):
    steps, real_step = {}, Board.step

    def step(board, switches=0):
        steps[cabinet.now] = steps.get(cabinet.now, 0) + 1
        real_step(board, switches)

    monkeypatch.setattr(Board, "step", step)
    coach(cabinet)
    follow(cabinet, {9: 4})
    cabinet.touch(Action.CONFIRM)
    assert max(list(steps.values())[1:]) < 600
