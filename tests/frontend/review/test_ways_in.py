"""Each way into the review and the progress page, and back out to play."""

import pytest

from cabinet import Phase, Replay
from cabinet.frontend.input.actions import Action
from cabinet.frontend.review.screen import ReviewScreen
from tests.desktop import ROOT
from tests.frontend.review.pupil import wait_for_card
from tests.review.checks import deaths_in


def wait_for_review(cabinet):
    cabinet.until(lambda _: isinstance(cabinet.top, ReviewScreen), limit=100_000)
    return wait_for_card(cabinet)


@pytest.fixture
def game_over(open_cabinet):
    return open_cabinet(lives=1, level=21).play().until(lambda b: b.phase is Phase.GAME_OVER)


def test_review_is_one_press_after_game_over_and_never_stands_in_the_way(game_over):
    frames = [frame for frame, *_ in deaths_in(game_over.session.timeline.replay)]
    assert game_over.shows("REVIEW")
    assert [wait_for_review(game_over.tap("e")).frame] == frames
    game_over.tap("esc", "enter").until(lambda board: board.steerable)


def test_only_the_game_just_played_is_reviewed(game_over):
    game_over.tap("enter").until(lambda board: board.steerable)
    game_over.until(lambda board: board.phase is Phase.GAME_OVER)
    death = wait_for_review(game_over.touch(Action.REVIEW))
    assert death.frame == deaths_in(game_over.session.timeline.replay)[-1][0]
    assert game_over.shows("DEATH 1/1")


def test_my_games_leads_to_a_games_review_and_to_the_progress_page(game_over):
    game_over.lose().choose("MY GAMES", "PROGRESS")
    game_over.until(lambda _: game_over.shows("BEST 70"))
    game_over.tap("esc")
    game_over.answer(next(label for label in game_over.labels if "LEVEL 21" in label), "REVIEW")
    assert wait_for_review(game_over).level == 21


def test_the_viewer_goes_to_the_next_death_of_a_recording_of_mames_and_reviews_it(cabinet):
    replay = Replay.load(ROOT / "tests/formats/mame/upright-two.inp")
    frame, player, *_ = deaths_in(replay)[1]
    cabinet.app.watch(replay)
    viewer = cabinet.top
    for _ in range(2):
        cabinet.tap("h").until(lambda _: cabinet.top is viewer).wait_for_seek()
    assert 0 < frame - viewer.timeline.board.frame <= 180
    death = wait_for_review(cabinet.tap("e"))
    assert (death.frame, death.player) == (frame, player)
    assert cabinet.shows(f"{player}UP")
