"""What the coach makes of a player's timing. Which turns are critical comes from `check`."""

from functools import cache
from pathlib import Path

import pytest

from cabinet import Game, Rules, Settings
from cabinet.frontend.coach import open_pattern
from cabinet.frontend.coach.drill import Drill
from cabinet.frontend.coach.progress import Hints, Passes, choose
from cabinet.frontend.coach.run import RUN_UP, SlipKind
from cabinet.frontend.input.actions import Action
from cabinet.frontend.xray.marks import centre
from cabinet.patterns import Pattern, check, play, shipped
from cabinet.render import palette
from tests.frontend.coach.beginner import Beginner, green_arrow, headline
from tests.patterns.published import LEVEL_1, LEVEL_21
from tests.patterns.pupil import Pupil

PATTERN = Pattern(LEVEL_21, (21,))
NO_GHOSTS = Settings(rules=Rules(ghosts=0))


@cache
def critical():
    return check(PATTERN).critical


def coach(cabinet, pattern=PATTERN, speed=1.0, section=None):
    """By default on the whole level."""
    choose(cabinet.preferences, "speed", speed)
    open_pattern(cabinet.ui, pattern)
    cabinet.wait().top.begin(section)
    return cabinet.top


def follow(cabinet, late=None, letters=None, swipes=False, until=lambda: False):
    """Play by the letters, to the frame, until the coach stops the game."""
    screen = cabinet.top
    pattern, index = screen.drill.pattern, screen.run.index
    first = screen.drill.legs[index - 1].step + 1 if index else 0
    pupil = Pupil(letters or pattern.letters, pattern.settings.maze, late, first)
    while not (screen.run.slip or screen.is_passed or until()):
        way = pupil.direction(screen.run.board)
        if way is screen.held:
            cabinet.update()
        else:
            (cabinet.swipe if swipes else cabinet.tap)(way.name.lower())
    return screen.run.slip


def course(cabinet):
    cabinet.ui.opener("coach")()
    return cabinet.wait()


@pytest.mark.slow
@pytest.mark.parametrize(("turn", "frames"), [(1, 2), (3, 1), (27, 3), (55, 4)])
def test_a_player_who_is_late_at_one_critical_turn_is_told_exactly_that_turn(cabinet, turn, frames):
    assert frames in critical()[turn]
    screen = coach(cabinet)
    slip = follow(cabinet, {turn: frames})
    assert (slip.kind, slip.frames, screen.run.board.dying) == (SlipKind.OFF_TIME, frames, False)
    assert cabinet.shows(f"Turn {turn} was too late It was {frames} frame")
    assert cabinet.shows(f"Level 21, turn {turn} of 76")


def test_a_slip_says_that_it_costs_a_life_and_rings_the_place(cabinet):
    game = Game.start(Settings(level=21))
    play(PATTERN, game, {9: 4})
    coach(cabinet)
    follow(cabinet, {9: 4})
    assert cabinet.shows(f"costs a life: {game.board.caught_by.name.title()} would catch you")
    ring = ("circle_outline", *centre(game.board.pacman_tile), 10, palette.RED)
    assert ring in cabinet.draw().marks


def test_a_late_turn_that_does_no_harm_does_not_stop_play(cabinet):
    screen = coach(cabinet, section=5)
    assert follow(cabinet, {56: 4}, until=lambda: screen.run.forgiven) is None
    assert cabinet.shows("Turn 56 was 4 frames late. That costs nothing.")


def test_a_late_turn_that_changes_only_the_score_names_what_is_missed(cabinet):
    """Ten seconds at this corner lose the cherry."""
    screen = coach(cabinet, Pattern(shipped(1).letters, settings=NO_GHOSTS))
    follow(cabinet, {14: 600}, until=lambda: screen.run.forgiven)
    assert cabinet.shows("You will live, but miss 1 fruit, and score 100 less.")
    assert screen.is_moving


@pytest.mark.slow
def test_after_a_slip_nothing_moves_until_the_player_goes_back_and_then_steers(cabinet):
    screen = coach(cabinet)
    slip = follow(cabinet, {27: 3})
    cabinet.tap("left", "up", "right", "down").update(100)
    assert screen.run.slip is slip
    cabinet.tap("enter", "enter").update(100)
    at_turn = screen.drill.starts[slip.leg_index + 1].board.frame
    assert RUN_UP <= at_turn - screen.run.board.frame < 3 * RUN_UP
    choose(cabinet.preferences, "speed", 0.75)
    assert Beginner(cabinet, reaction=range(1)).play() == "Level cleared"
    assert (screen.run.board.dots_left, screen.run.board.score) == (0, 12600)
    assert screen.progress.passes[1:4] == [Passes(1, 1), Passes(1, 0), Passes(1, 1)]


def test_swipes_at_a_quarter_of_the_speed_are_judged_in_the_boards_frames(cabinet):
    screen = coach(cabinet, speed=0.25)
    labels = cabinet.labels
    slip = follow(cabinet, {1: 2}, swipes=True)
    assert (slip.leg_index, slip.frames) == (0, 2)
    assert cabinet.labels == ["Try again", *labels[1:]]
    cabinet.update(30).send(Action.TAP)
    assert (screen.run.slip, headline(cabinet)) == (None, "Swipe down to start")


@pytest.mark.parametrize(
    ("late", "letters", "words"),
    [
        ({1: 20}, None, "Turn 1 was missed Pac-Man ran past"),
        ({2: 900}, None, "caught Pac-Man. Hold right as soon as the green arrow shows."),
        (None, "LDRDRUL", "Turn 5 was too early Wait until Pac-Man has passed the cross"),
        (None, "LDRDLL", "Wrong way Pac-Man went left. The pattern goes right"),
    ],
)
def test_leaving_the_route_stops_play_at_once(cabinet, late, letters, words):
    coach(cabinet)
    follow(cabinet, late, letters)
    assert cabinet.shows(words)


def test_a_key_that_would_leave_the_route_does_not_start_play(cabinet):
    screen = coach(cabinet, shipped(1))
    cabinet.tap("down", "right", "enter").update(5)
    assert (screen.is_moving, headline(cabinet)) == (False, "Hold left to start")


def test_the_first_turn_is_called_for_only_past_its_opening(cabinet):
    screen = coach(cabinet, shipped(1))
    cabinet.tap("left")
    while screen.run.board.pacman.tile != (8, 26):
        assert (green_arrow(cabinet), headline(cabinet)) == (None, "Pass the cross first")
        cabinet.update()
    assert (green_arrow(cabinet), headline(cabinet)) == ("down", "Hold down now")
    assert headline(cabinet.tap("down")) == "Ready to go down"


def test_a_wait_that_is_cut_short_is_named_as_early(cabinet):
    screen = coach(cabinet, Pattern("wait 30 U", settings=NO_GHOSTS))
    cabinet.tap("left").until(lambda _: screen.run.wait_left == 10)
    assert headline(cabinet) == "Stand at the wall"
    cabinet.tap("up").until(lambda _: screen.run.forgiven)
    assert cabinet.shows("Turn 1 was 10 frames early")


def test_at_full_speed_the_board_does_not_wait_at_a_reversal(cabinet):
    coach(cabinet, Pattern("R@8,26", settings=NO_GHOSTS))
    assert Beginner(cabinet).play() == "Turn 1 was missed"


@pytest.mark.slow
def test_the_course_shows_each_pattern_with_its_levels_and_remembers_the_place(open_cabinet):
    cabinet = open_cabinet().choose("Learn", "Pattern coach")
    assert cabinet.labels[1:4] == ["Level 1", "Levels 2-4", "Levels 5, 7-8, 11"]
    assert Beginner(cabinet.answer("Levels 2-4", "Practise")).play() == "Section 1 passed"
    assert (cabinet.shows("17% learnt"), cabinet.labels[0]) == (True, "Section 2")
    assert cabinet.tap("esc", "esc").shows("89 turns, 2% learnt")
    cabinet.app.save()
    cabinet = course(open_cabinet())
    assert cabinet.shows("1 of 74 sections passed")
    assert cabinet.tap("enter", "enter").wait().title == "Section 2"


@pytest.mark.slow
def test_the_course_has_the_perfect_game_and_follows_the_cabinets_settings(open_cabinet):
    cabinet = course(open_cabinet()).answer("Goal", "Level 256", "Practise")
    assert cabinet.top.drill.pattern == shipped(256, "score")
    cabinet.app.save()
    cabinet = course(open_cabinet(difficulty="hard", rules=Rules(speed_up=True)))
    assert cabinet.shows("for the hard setting and the speed-up chip")
    assert cabinet.answer("Levels 1-2", "Practise").top.drill.clears


def test_a_pass_with_a_slip_is_progress_but_half_as_much_as_a_clean_one(cabinet):
    coach(cabinet, section=0)
    follow(cabinet, {1: 20})
    assert follow(cabinet.tap("enter")) is None
    assert cabinet.shows("A clean pass counts twice as much.")
    assert cabinet.shows("8% learnt")


@pytest.mark.slow
def test_hints_fade_with_clean_passes_and_come_back_after_a_slip(cabinet):
    screen, seen = coach(cabinet, section=1), []
    for _ in range(7):
        assert cabinet.shows("turn 11 of")
        follow(cabinet, until=lambda: screen.is_moving)
        seen.append(screen.hints)
        assert follow(cabinet) is None
        assert cabinet.shows("turn 20 of")
        cabinet.tap("l")
    assert seen[::2] == [Hints.ROUTE, Hints.CUE, Hints.LAST_MOMENT, Hints.NONE]
    follow(cabinet, {15: 1})
    cabinet.tap("enter")
    assert screen.hints is Hints.ROUTE


def test_progress_that_cabinet_1_1_stored_comes_through(home, open_cabinet):
    """That release wrote the file, after two clean passes of section 1 and one of section 2."""
    home.mkdir(exist_ok=True)
    (home / "cabinet.json").write_bytes((Path(__file__).parent / "release-1.1.0.json").read_bytes())
    cabinet = course(open_cabinet()).tap("enter", "enter").wait()
    screen = cabinet.top
    assert (screen.drill.level, cabinet.value("Speed"), screen.section) == (5, "3/4", 2)
    assert screen.progress.passes[:3] == [Passes(2, 2), Passes(1, 1), Passes(0, 0)]
    assert [screen.progress.hints(section) for section in (0, 1)] == [Hints.CUE, Hints.ROUTE]


@pytest.mark.parametrize(("letters", "sections"), [(LEVEL_21, 8), (LEVEL_1, 8), ("L", 1)])
def test_sections_have_about_ten_turns(letters, sections):
    assert Drill(Pattern(letters), 21).sections == sections


@pytest.mark.parametrize(
    "stored", ["x", [1], [None] * 8, [-9] * 8, {"speed": [], "level": 0, "section": 0, "clean": 3}]
)
def test_damaged_progress_counts_as_none(cabinet, monkeypatch, stored):
    monkeypatch.setattr(cabinet.preferences, "progress", lambda name: stored)
    open_pattern(cabinet.ui, PATTERN)
    assert (cabinet.wait().title, cabinet.shows("0% learnt")) == ("Section 1", True)


def test_a_pattern_that_fails_is_coached_as_far_as_pacman_survives(cabinet):
    screen = coach(cabinet, Pattern(LEVEL_21, (5,)))
    assert follow(cabinet) is None
    assert (headline(cabinet), screen.run.board.dying) == ("The pattern ends here", False)
    cabinet.tap("esc").move_to("Section").tap("left").answer("Practise")
    assert cabinet.shows("Pac-Man does not get this far")


@pytest.mark.parametrize(
    "text",
    ["wait 30 seconds U", "L", "L wait 30 seconds", "D@9,26+3000", "L die die die die die R"],
)
def test_any_pattern_that_can_be_read_can_be_opened_and_pressed_at(cabinet, text):
    open_pattern(cabinet.ui, Pattern.parse(text))
    cabinet.wait().draw()
    for key in ("left", "b", "left", "f", "enter", "l", "x", "up"):
        cabinet.tap(key).wait().update(40).draw()
    assert cabinet.title in ("Level 1", "Section 1", "Whole level")


def test_a_level_that_is_no_pattern_gets_a_notice(cabinet):
    cabinet.ui.opener("learn this level", Game.start().replay, 1)()
    assert cabinet.wait().shows("There is no pattern to learn: Pac-Man makes no turn on level 1.")


@pytest.mark.slow
def test_the_coach_sets_no_high_score_and_leaves_the_players_game_alone(cabinet):
    cabinet.play().update(30).tap("esc").app.save()
    before, games = cabinet.arcade.timeline.board.copy(), len(cabinet.library.played())
    screen = coach(cabinet)
    assert (follow(cabinet), screen.run.board.score) == (None, 12600)
    cabinet.app.save()
    assert (cabinet.arcade.timeline.board, len(cabinet.library.played())) == (before, games)


def test_losing_the_focus_says_paused_until_the_player_steers(cabinet):
    screen = coach(cabinet)
    cabinet.tap("left").update(3).app.pause()
    frame = screen.run.board.frame
    assert cabinet.tap("enter", "right").update(20).top.run.board.frame == frame
    assert (headline(cabinet), cabinet.labels[0]) == ("Paused", "Go on")
    assert cabinet.tap("left").top.run.board.frame == frame + 1
    assert headline(cabinet.tap("f")) == "Paused"
    assert cabinet.tap("f").top.is_moving
