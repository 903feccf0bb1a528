"""Puzzles as a player meets them: from the title, the menu, a lesson, a link and a command."""

import json
import random
import time
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from cabinet import Game, Settings, puzzles
from cabinet.cli import main
from cabinet.frontend.games.backup import import_export
from cabinet.frontend.lessons.script import lessons
from cabinet.frontend.play.title import today
from cabinet.frontend.puzzles.results import FIRST_RATING, Results
from cabinet.frontend.saves.export import export
from tests.review.people import noisy_game
from tests.rig import REACTION, Cabinet

DAY = date(2027, 1, 31)


class Calendar:
    """A clock that is moved by hand, and otherwise by a millisecond for each look at it."""

    def __init__(self):
        self.time = datetime(2027, 1, 31, 12).timestamp()

    def __call__(self):
        self.time += 0.001
        return self.time

    def skip(self, **how_long):
        self.time += timedelta(**how_long).total_seconds()


@pytest.fixture
def clock():
    return Calendar()


@pytest.fixture
def cabinet(home, clock):
    random.seed(1)
    return Cabinet(home, now=clock)


def solve(cabinet, by_touch=False):
    """Push each way of the way out once, as its turn comes."""
    screen, pushed = cabinet.top, None
    for switch in screen.question.run_up + screen.question.way_out.inputs:
        if screen.verdict is not None:
            break
        way = {1: "left", 2: "right", 4: "up", 8: "down"}.get(switch, pushed)
        if way != pushed and by_touch:
            cabinet.swipe(way)
        else:
            if way != pushed:
                cabinet.release("left", "right", "up", "down")
                cabinet.press(way)
            cabinet.update()
        pushed = way
    cabinet.release("left", "right", "up", "down")
    assert cabinet.until(lambda _: screen.is_menu).shows("You got away!")
    return cabinet


def give_up(cabinet):
    return cabinet.touch("Answer")


def run_on_title(cabinet):
    return cabinet.close_menu().panel.buttons[cabinet.labels.index("Daily puzzle")].detail


def rating(cabinet):
    return Results(cabinet.ui).rating


def test_by_keys_the_daily_puzzle_is_two_presses_and_the_steering_from_the_title(cabinet):
    cabinet.tap("down", "enter").update(REACTION)
    assert cabinet.title == "Daily puzzle" and cabinet.shows("Which way? Steer to start.")
    assert cabinet.top.board.settings == puzzles.daily(DAY).replay.settings
    assert solve(cabinet).shows("1 day in a row")


def test_with_a_game_to_continue_it_is_three_presses(cabinet):
    cabinet.add_game(Game.start().replay)
    assert "Continue" in cabinet.labels
    assert cabinet.tap("down", "down", "enter").title == "Daily puzzle"


def test_by_touch_it_is_one_press_and_then_one_press_gives_the_next(cabinet):
    assert cabinet.touch("Daily puzzle").shows("Which way? Swipe to start.")
    solve(cabinet, by_touch=True)
    assert cabinet.shows("in 10 get away") and cabinet.shows("simulated players")
    assert cabinet.touch("Next").title.startswith("Puzzle ") and cabinet.ui.stack.depth == 2


def test_the_board_stands_still_and_hides_the_answer_however_often_enter_is_pressed(cabinet):
    screen = cabinet.answer("Daily puzzle").tap("enter", "enter").update(600).top
    assert (screen.board.frame, screen.is_told, cabinet.shows("in 10")) == (0, False, False)
    assert "pacman-shut" not in [sprite.name for sprite in cabinet.draw().shown.sprites]
    assert cabinet.tap("esc").labels[0] == "Play" and rating(cabinet) == FIRST_RATING


def test_a_puzzle_tells_of_a_reversal_since_the_picture_cannot(cabinet):
    for theme, is_told in ("reversal", True), ("pincer", False):
        cabinet.ui.opener("puzzles of a theme", theme)()
        assert cabinet.shows("turn round in 0.5 s") is is_told


def test_only_the_first_try_moves_the_rating(cabinet):
    give_up(cabinet.answer("Daily puzzle"))
    lowered = rating(cabinet)
    assert lowered < FIRST_RATING and cabinet.shows(f"{lowered} ({lowered - FIRST_RATING})")
    solve(cabinet.touch("Try it"))
    solve(cabinet.close_menu().answer("Daily puzzle"))
    assert rating(cabinet) == lowered
    assert rating(solve(cabinet.tap("enter"))) > lowered


def test_a_first_try_that_is_stopped_on_the_way_is_a_failure(cabinet):
    cabinet.answer("Daily puzzle").tap("left").update(3).tap("esc")
    assert cabinet.top.is_told and rating(cabinet) < FIRST_RATING


def test_a_first_try_that_loses_the_focus_does_not_count(cabinet):
    cabinet.answer("Daily puzzle").tap("left").update(3).app.pause()
    assert cabinet.shows("Which way?") and rating(cabinet) == FIRST_RATING


@pytest.mark.slow
@pytest.mark.parametrize("try_it", [solve, give_up])
def test_the_rating_picks_an_untried_puzzle_near_itself(cabinet, try_it):
    cabinet.choose("Puzzles", "Next puzzle")
    seen = []
    for _ in range(8):
        seen.append(puzzles.named(cabinet.title.split()[1]))
        assert abs(seen[-1].rating - max(rating(cabinet), 600)) < 150
        try_it(cabinet).tap("enter")
    assert len({each.number for each in seen}) == 8
    assert (seen[-1].rating > seen[0].rating) == (try_it is solve)
    assert cabinet.tap("esc").shows(f"{8 * (try_it is solve)} of 8 solved")


@pytest.mark.slow
def test_the_run_of_days_grows_waits_for_today_and_ends_when_a_day_is_missed(cabinet, clock, home):
    assert run_on_title(give_up(cabinet.answer("Daily puzzle"))) == ""
    assert run_on_title(solve(cabinet.answer("Daily puzzle"))) == "1 day in a row ✓"
    clock.skip(days=1)
    assert run_on_title(cabinet) == "1 day in a row"
    solve(cabinet.answer("Daily puzzle")).app.save()
    assert run_on_title(Cabinet(home, now=clock)) == "2 days in a row ✓"
    clock.skip(days=2)
    assert run_on_title(cabinet) == ""
    cabinet.ui.opener("puzzle", "2027-02-02")()
    assert run_on_title(solve(cabinet)) == ""
    assert run_on_title(solve(cabinet.answer("Daily puzzle"))) == "1 day in a row ✓"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
@pytest.mark.parametrize("zone", ["AAA-13", "UTC", "AAA+11"])
def test_the_day_changes_at_local_midnight(cabinet, clock, monkeypatch, zone):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        clock.time = datetime(2027, 1, 31, 23, 59).timestamp()
        before = today(cabinet.ui)
        clock.skip(minutes=2)
        after = today(cabinet.ui)
    time.tzset()
    assert (before, after) == (DAY.toordinal(), DAY.toordinal() + 1)


@pytest.mark.slow
def test_two_cabinets_results_merge_to_one_rating_and_one_run(cabinet, clock, tmp_path):
    other = Cabinet(tmp_path / "other", now=clock)
    give_up(solve(cabinet.answer("Daily puzzle")).tap("enter"))
    clock.skip(days=1)
    solve(other.answer("Daily puzzle"))
    for giver, taker in (cabinet, other), (other, cabinet), (other, cabinet):
        import_export(taker.ui, export(giver.saves), "export")
    assert rating(cabinet) == rating(other)
    for each in cabinet, other:
        assert each.choose("Puzzles").shows("2 of 3 solved")
        assert run_on_title(each) == "2 days in a row ✓"


def test_stored_results_of_version_1_open_and_other_values_are_passed_over(home, clock):
    (home / "results").mkdir(parents=True)
    values = json.loads(Path(__file__).with_name("results-1.json").read_text("utf-8"))
    values += [None, ["puzzle", "noon", "1", True, 900, 0], ["puzzle", 1, "9", True, 10**400, 0]]
    for number, value in enumerate(values):
        text = json.dumps({"version": 1, "value": value})
        (home / "results" / f"puzzle {number}.json").write_text(text)
    cabinet = Cabinet(home, now=clock).choose("Puzzles")
    # By Elo's formula: 900 + 80 * 0.5, and then less 80 * 0.11.
    assert cabinet.shows("Your rating 931") and cabinet.shows("1 of 2 solved")
    assert cabinet.shows("1 day in a row ✓") and cabinet.shows("0 of 1 solved")


def test_with_no_games_my_mistakes_says_so(cabinet):
    assert cabinet.choose("Puzzles", "My mistakes").shows("No mistake is due.")


@pytest.mark.slow
def test_a_failed_mistake_comes_back_soon_and_a_solved_one_later_and_later(cabinet, clock):
    for seed in 1, 2:
        cabinet.add_game(noisy_game(seed, Settings(lives=2)).replay)
    cabinet.choose("Puzzles", "My mistakes")
    failed = cabinet.top.question.board
    assert cabinet.shows("Which way?") and give_up(cabinet).shows("This comes back soon.")
    assert cabinet.touch("Next").top.question.board != failed
    clock.skip(minutes=3)
    assert solve(cabinet).touch("Next").top.question.board == failed
    while not cabinet.shows("No mistake is due."):
        assert solve(cabinet).shows("This comes back in 1 day.")
        cabinet.touch("Next")
    results = Results(cabinet.ui)
    assert len({name.split()[0] for name in results.mistakes}) == 2
    assert results.rating == FIRST_RATING
    clock.skip(hours=25)
    assert solve(cabinet.touch("Next")).shows("This comes back in 3 days.")


@pytest.mark.slow
@pytest.mark.parametrize("lesson", lessons()[:-1], ids=lambda lesson: lesson.title)
def test_a_lesson_ends_with_three_puzzles_of_its_theme(cabinet, lesson):
    cabinet.choose("Learn", lesson.title).tap(*["enter"] * len(lesson.steps))
    for count in 1, 2, 3:
        assert cabinet.title == f"Puzzle {count} of 3"
        cabinet.tap("x", "enter")
    tried = [puzzles.named(number) for number in Results(cabinet.ui).first_tries]
    assert [each.theme for each in tried] == [lesson.theme] * 3 and cabinet.title == "Learn"


@pytest.mark.parametrize(("words", "title"), [([], "Daily puzzle"), (["12"], "Puzzle 12")])
def test_the_command_opens_todays_puzzle_or_the_one_named(home, clock, monkeypatch, words, title):
    launches = []
    monkeypatch.setattr("cabinet.cli.puzzle.play_in_window", lambda _, to: launches.append(to) or 0)
    main(["puzzle", *words])
    assert Cabinet(home, launch=launches[0], now=clock).title == title
