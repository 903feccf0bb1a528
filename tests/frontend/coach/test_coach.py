"""The coach, worked by keys and swipes. Which turns are critical comes from `check`."""

from functools import cache

import pytest

from cabinet import Board
from cabinet.frontend.coach.course import sections
from cabinet.frontend.coach.fault import Kind
from cabinet.frontend.coach.menu import open_coach
from cabinet.frontend.coach.progress import Hints, choose
from cabinet.frontend.coach.run import RUN_UP
from cabinet.frontend.coach.session import Stage
from cabinet.frontend.input.actions import Action, Click
from cabinet.patterns import Pattern, check, shipped
from tests.patterns.published import LEVEL_21
from tests.patterns.pupil import Pupil

PATTERN = Pattern(LEVEL_21, (21,))


@cache
def critical():
    return check(PATTERN).critical


def coach(cabinet, pattern=PATTERN, speed=1.0):
    choose(cabinet.store, "speed", speed)
    open_coach(cabinet.ui, pattern, pattern.settings_on().level)
    return prepared(cabinet)


def prepared(cabinet):
    session = cabinet.top.session
    cabinet.until(lambda _: session.stage is not Stage.PREPARING)
    return session


def follow(cabinet, late=None, letters=None, swipes=False, until=lambda: False):
    """Play until the coach stops the game."""
    session = cabinet.top.session
    pattern = session.course.pattern
    pupil = Pupil(letters or pattern.letters, pattern.settings.maze, late, session.run.index)
    held = None
    while session.stage not in (Stage.FAULT, Stage.PASSED) and not until():
        way = pupil.direction(session.run.board).name.lower()
        if way != held and swipes:
            cabinet.swipe(way)
        else:
            if way != held:
                cabinet.release("left", "right", "up", "down")
                cabinet.press(way)
            cabinet.update()
        held = way
    cabinet.release("left", "right", "up", "down")
    return session.run.fault


@pytest.mark.parametrize(
    ("turn", "frames"), [(1, 2), (3, 1), (9, 4), (27, 3), (33, 1), (42, 3), (55, 4)]
)
def test_a_player_who_is_late_at_one_critical_turn_is_told_exactly_that_turn(cabinet, turn, frames):
    assert frames in critical()[turn]
    session = coach(cabinet)
    fault = follow(cabinet, {turn: frames})
    assert (fault.kind, fault.turn, fault.frames) == (Kind.LATE, turn, frames)
    assert not session.run.board.dying
    assert cabinet.shows(f"TURN {turn}, ")
    assert cabinet.shows(f"{frames} FRAME{'S' * (frames > 1)} LATE")
    assert cabinet.shows("WOULD CATCH PAC-MAN")


def test_a_late_turn_that_does_no_harm_does_not_stop_play(cabinet):
    assert 56 not in critical()
    session = coach(cabinet)
    assert follow(cabinet, {56: 4}, until=lambda: session.run.forgiven) is None
    assert cabinet.shows("TURN 56: 4 LATE, SAFE")


def test_one_press_goes_back_to_just_before_the_turn_and_the_level_can_still_be_cleared(cabinet):
    session = coach(cabinet)
    fault = follow(cabinet, {27: 3})
    at_turn = session.course.starts[fault.leg_index + 1].frame
    cabinet.tap("enter")
    assert RUN_UP <= at_turn - session.run.board.frame < 3 * RUN_UP
    assert follow(cabinet) is None
    assert (session.run.board.dots_left, session.run.board.score) == (0, 12600)
    assert cabinet.shows("LEVEL CLEARED")


def test_swipes_at_a_quarter_of_the_speed_are_judged_in_the_boards_frames(cabinet):
    session = coach(cabinet, speed=0.25)
    began, frame = cabinet.now, session.run.board.frame
    fault = follow(cabinet, {3: 2}, swipes=True)
    assert (fault.turn, fault.frames) == (3, 2)
    assert session.run.board.frame - frame == pytest.approx((cabinet.now - began) * 15, abs=1)
    assert cabinet.shows("TAP TO GO BACK")
    assert "Go back" in [button.label for button in cabinet.app.panel().buttons]
    cabinet.touch(Click(100, 100))
    assert session.stage is Stage.READY


@pytest.mark.parametrize(
    ("late", "letters", "kind", "words"),
    [
        ({1: 20}, None, Kind.MISSED, "TURN 1, DOWN MISSED"),
        ({2: 60}, None, Kind.MISSED, "TURN 2, RIGHT MISSED: 30+ FRAMES LATE"),
        (None, "LDRDRUL", Kind.EARLY, "TURN 5 TOO EARLY"),
        (None, "UL", Kind.WRONG_WAY, "BEFORE TURN 1 WRONG WAY"),
        (None, "LDRDLL", Kind.WRONG_WAY, "TURN 4, RIGHT WRONG WAY"),
    ],
)
def test_leaving_the_route_stops_play_at_once(cabinet, late, letters, kind, words):
    coach(cabinet)
    assert follow(cabinet, late, letters).kind is kind
    assert cabinet.shows(words)


def test_a_drill_plays_one_section_and_its_hints_fade_and_are_remembered(open_cabinet):
    cabinet = open_cabinet()
    coach(cabinet)
    cabinet.tap("esc").move_to("SECTION").tap("right", "right").answer("PRACTISE")
    session, seen = prepared(cabinet), []
    for _ in range(7):
        assert session.turn == 11
        seen.append(session.hints)
        assert follow(cabinet) is None
        assert session.turn == 20
        cabinet.tap("enter")
    assert seen[::2] == [Hints.ROUTE, Hints.NEXT_TURN, Hints.LAST_MOMENT, Hints.NONE]
    follow(cabinet, {15: 1})
    cabinet.tap("enter")
    assert session.hints is Hints.ROUTE
    cabinet.app.save()
    assert coach(open_cabinet()).progress.scores == [0, 4, 0, 0, 0, 0, 0, 0]


def test_sections_have_about_ten_turns_and_cover_every_turn():
    assert sections(PATTERN)[-2:] == [range(61, 71), range(71, 77)]
    assert sections(Pattern("LD" * 7)) == [range(1, 14)]
    assert sections(Pattern("L")) == [range(1, 1)]


@pytest.mark.parametrize("stored", ["x", [1], [None] * 8, [99] * 8, {"speed": [], "level": 0}])
def test_damaged_progress_counts_as_none(cabinet, monkeypatch, stored):
    monkeypatch.setattr(cabinet.store, "progress", lambda name: stored)
    open_coach(cabinet.ui, PATTERN)
    assert cabinet.shows("76 TURNS, 0% LEARNT")


def test_a_pattern_that_fails_is_coached_as_far_as_pacman_survives(cabinet):
    session = coach(cabinet, Pattern(LEVEL_21, (5,)))
    assert follow(cabinet) is None
    assert cabinet.shows("THE PATTERN ENDS HERE")
    assert not session.run.board.dying
    cabinet.tap("esc").move_to("SECTION").tap("left").answer("PRACTISE")
    prepared(cabinet)
    assert cabinet.tap("enter", "b", "l").shows("NOTHING TO PRACTISE")


def test_the_menus_coach_sets_no_high_score_and_leaves_the_players_game_alone(cabinet):
    before = cabinet.play().update(30).tap("esc").board.copy()
    high_score = cabinet.current.high_score()
    cabinet.answer("WATCH AND LEARN", "PATTERN COACH").move_to("LEVEL").tap("left")
    cabinet.move_to("SPEED").tap("right", "right").answer("PRACTISE")
    session = prepared(cabinet)
    assert session.course.pattern == shipped(21)
    assert follow(cabinet) is None
    assert session.run.board.score == 12600
    cabinet.app.save()
    assert (cabinet.board, cabinet.current.high_score()) == (before, high_score)
    assert session.progress.scores == [1] * len(session.progress.sections)


def test_losing_the_focus_pauses_until_the_player_steers(cabinet):
    session = coach(cabinet)
    cabinet.tap("left").update(3).app.pause()
    frame = session.run.board.frame
    assert cabinet.update(20).top.session.run.board.frame == frame
    assert cabinet.tap("left").top.session.run.board.frame == frame + 1


def test_no_update_steps_many_frames(cabinet, monkeypatch):
    steps, real_step = {}, Board.step

    def step(board, switches=0):
        steps[cabinet.now] = steps.get(cabinet.now, 0) + 1
        real_step(board, switches)

    monkeypatch.setattr(Board, "step", step)
    coach(cabinet)
    follow(cabinet, {9: 4})
    cabinet.touch(Action.CONFIRM)
    assert max(steps.values()) < 400
