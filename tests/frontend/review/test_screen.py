"""The review's pages, through the real frontend."""

from functools import cache
from pathlib import Path

import pytest

from cabinet import Game, Replay, Settings, Switch
from cabinet.frontend.input.actions import Action
from cabinet.render import palette
from tests.frontend.review.pupil import follow_the_line, open_review
from tests.rig import REACTION

pytestmark = pytest.mark.slow

GAMES = Path(__file__).parents[2] / "review" / "games"


@cache
def cornered():
    """Pac-Man runs on left between two ghosts. Only the turn up, three tiles on, gets away."""
    game = Game.stage(
        pacman=((15, 32), "left"),
        blinky=((1, 29), "down"),
        pinky=((18, 32), "left"),
        inky=None,
        clyde=None,
        mode="chase",
    )
    game.hold(Switch.LEFT, until=lambda board: board.dying)
    return game.replay


@pytest.fixture
def page(cabinet):
    return open_review(cabinet, cornered())


def shades(cabinet):
    return {mark[-1] for mark in cabinet.draw().marks}


def until_the_answer(cabinet):
    return cabinet.until(lambda _: "Try it" in cabinet.labels)


def test_it_asks_first_and_the_board_waits(page):
    picture = page.draw().shown
    assert page.update(200).draw().shown == picture
    assert page.shows("Which way?") and not page.shows("in 10")
    assert shades(page) == {palette.WHITE}


def test_the_answer_comes_on_request_with_the_odds_the_reason_and_the_plot(page):
    page.tap("enter")
    assert page.shows("Go up here, not left. Left: 0 in 10 get away.")
    assert page.shows("a ghost at each end") and page.shows("Safety")
    assert " ".join(page.texts()).count("simulated") == 1
    assert {palette.GREEN, palette.YELLOW, palette.GHOSTS["pinky"]} <= shades(page)


def test_the_wrong_way_is_caught_and_the_right_one_gets_away(page):
    assert until_the_answer(page.swipe("left")).shows("got you this time")
    assert follow_the_line(page.touch("Try it"), 0, by_touch=True)


def test_a_way_that_is_not_the_advised_one_passes_if_it_gets_away(cabinet):
    open_review(cabinet, Replay.load(GAMES / "words-1.replay"))
    other = "right" if cabinet.top.death.mistake.way == "left" else "left"
    assert until_the_answer(cabinet.swipe(other)).shows("You got away!")


def test_pushes_after_the_end_of_a_try_start_no_other(page):
    page.tap("left").until(lambda _: page.shows("got you"))
    for _ in range(30):
        page.tap("up", "left").update(3)
    assert page.shows("got you") and page.shows("in 10")


def test_a_pupil_who_sees_only_the_screen_gets_away_from_each_death(cabinet):
    open_review(cabinet, Replay.load(GAMES / "wall.replay"))
    for label in ("Next", "Next", "Levels"):
        cabinet.touch("Answer")
        for by_touch in (False, True):
            assert follow_the_line(cabinet.touch("Try it"), 1, by_touch)
        cabinet.touch(label)
    assert cabinet.shows("Total 1:39 4 0 5,970 32,000")


def test_show_me_plays_the_way_out_whatever_is_pushed(page):
    screen = page.touch("Answer", "Show me").top
    while screen.sounding is not None:
        page.tap("right")
    assert screen.board.frame == screen.death.frame + 60 and not screen.board.dying
    assert not until_the_answer(page).shows("You got away")


def test_a_slower_speed_stays_for_every_later_review(page, open_cabinet):
    page.touch("Speed", "Speed").app.save()
    later = open_review(open_cabinet(), cornered())
    first = later.top.board.frame
    assert later.swipe("up").update(39).top.board.frame == first + 20


def test_losing_the_focus_drops_a_try_and_keeps_the_answer_hidden(page):
    start = page.draw().shown
    page.tap("up").update(10).app.pause()
    assert page.update(200).shows("Which way?") and page.draw().shown == start


def test_a_visit_from_the_result_changes_no_game_and_comes_back(open_cabinet):
    cabinet = open_cabinet(lives=1, level=21)
    cabinet.play().lose()
    games = list(cabinet.library.games())
    cabinet.answer("Review").wait().update(REACTION)
    assert cabinet.title == "Death 1 of 1"
    until_the_answer(cabinet.tap("up")).answer("Practise")
    assert cabinet.title == "Practice" and cabinet.board.steerable
    cabinet.touch("Leave").tap("esc")
    assert cabinet.labels[0] == "Play again" and cabinet.library.games() == games


def test_it_opens_at_the_death_on_show_and_names_the_player(cabinet):
    game = Game.start(Settings(lives=1, level=21), players=2)
    game.hold(Switch.LEFT, until=lambda board: board.player == 2 and board.steerable)
    game.hold(Switch.LEFT, until=lambda board: board.dying)
    open_review(cabinet, game.replay, frame=game.board.frame)
    assert cabinet.title == "Death 2 of 2, player 2"
    cabinet.send(Action.PREVIOUS_LEVEL).wait()
    assert cabinet.title == "Death 1 of 2, player 1"
    assert cabinet.tap("esc").ui.stack.depth == 1


def test_with_no_death_it_shows_the_levels_and_with_no_game_it_says_so(cabinet):
    assert open_review(cabinet, Replay()).shows("no game to review")
    game = Game.start()
    game.hold(Switch.LEFT, 60)
    assert open_review(cabinet, game.replay).title == "Levels"


def test_a_death_with_no_mistake_asks_nothing_and_can_still_be_tried(cabinet):
    game = Game.stage(pacman=((4, 32), "left"), blinky=((4, 32), "right"))
    game.hold(Switch.NONE, until=lambda board: board.dying)
    assert open_review(cabinet, game.replay).shows("No one turn was to blame.")
    assert "Show me" not in cabinet.labels
    assert until_the_answer(cabinet.touch("Try it").swipe("left")).shows("got you this time")
