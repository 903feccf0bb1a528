"""The review in the cabinet, worked as a player would work it."""

from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cabinet import Game, Replay, Settings, Switch
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action
from cabinet.frontend.review import TimelineMarks, open_review
from cabinet.frontend.review.screen import ReviewScreen
from cabinet.frontend.review.trial import Stage
from cabinet.render import atlas
from cabinet.review import Kind, words
from tests.frontend.review.pupil import follow_way_out, open_card, wait_for_card
from tests.review.checks import deaths_in
from tests.review.noisy import noisy_game


@cache
def played():
    return noisy_game(11, Settings(level=5)).replay


def finish_trial(cabinet):
    trial = cabinet.top.trial
    cabinet.until(lambda _: trial.stage in (Stage.GOT_AWAY, Stage.CAUGHT))
    return trial


def test_it_goes_death_by_death_then_to_the_levels_and_then_closes(cabinet):
    first = cabinet.top
    open_card(cabinet, played())
    for number, (frame, _, _, ghost) in enumerate(deaths_in(played()), 1):
        assert wait_for_card(cabinet).frame == frame
        assert cabinet.shows(f"DEATH {number}/3") and cabinet.shows(ghost.upper())
        cabinet.tap("right", "right", "enter")
    assert cabinet.shows("LEVEL 5") and cabinet.shows("OF 16000")
    cabinet.tap("enter")
    assert cabinet.top is first


def test_try_it_waits_to_be_asked_and_starts_a_second_or_two_before_the_mistake(cabinet):
    death = open_card(cabinet, played())
    cabinet.swipe("left").click(100, 100).update(200)
    assert cabinet.top.trial is None
    cabinet.touch(Action.RETRY)
    assert 60 <= death.mistake.frame - cabinet.top.trial.board.frame <= 120
    assert cabinet.shows("READY!")


def test_it_calls_for_the_first_push_just_before_it_is_due(cabinet):
    mistake = open_card(cabinet, played()).mistake
    push, board = f"PUSH {mistake.turns[0].direction.name}", cabinet.tap("l").top.trial.board
    assert cabinet.shows(f"GET READY TO {push}")
    cabinet.until(lambda _: cabinet.shows(f"NOW! {push}"))
    assert 0 < mistake.frame - board.frame <= 15


def test_a_player_who_does_nothing_dies_as_in_the_game(cabinet):
    death = open_card(cabinet, played())
    trial = finish_trial(cabinet.tap("enter"))
    assert trial.board.frame == death.frame
    assert cabinet.shows(f"{death.caught_by.upper()} CAUGHT YOU")
    cabinet.update(100)
    assert cabinet.top.trial is None


def test_the_way_out_forgives_late_steering_by_keys_and_by_swipes(cabinet):
    open_card(cabinet, played())

    @settings(max_examples=8, suppress_health_check=list(HealthCheck))
    @given(
        page=st.integers(0, 2),
        hand=st.sampled_from(["swipe", "tap", "hold"]),
        late=st.integers(0, 8),
        delays=st.lists(st.integers(0, 14), min_size=4, max_size=4),
    )
    def attempt(page, hand, late, delays):
        cabinet.preferences[options.TURN_ASSIST] = hand != "hold"
        cabinet.tap("v", "v", *["n"] * page)
        wait_for_card(cabinet)
        assert follow_way_out(cabinet.tap("l"), hand, late, delays) is Stage.GOT_AWAY
        assert cabinet.shows("YOU GOT AWAY!")

    attempt()


def test_after_two_failures_the_next_try_is_at_half_speed(cabinet):
    open_card(cabinet, played())
    for _ in range(2):
        assert finish_trial(cabinet.tap("enter")).playback.speed == 1
    assert cabinet.shows("TRY IT AT HALF SPEED")
    trial = cabinet.tap("enter").update(70).top.trial
    frame = trial.board.frame
    cabinet.update(20)
    assert trial.board.frame == frame + 10


def test_show_me_gets_away_whatever_is_pushed(cabinet):
    death = open_card(cabinet, played())
    cabinet.tap("right", "enter").update(70).tap("up", "left", "down", "right")
    trial = finish_trial(cabinet)
    assert (trial.stage, trial.board.frame) == (Stage.GOT_AWAY, death.frame + 120)


def test_neither_touches_the_game_its_score_or_any_file(cabinet, home):
    cabinet.play().update(100)
    cabinet.app.save()
    before = cabinet.board.copy(), {p: p.read_bytes() for p in home.rglob("*") if p.is_file()}
    open_card(cabinet, played())
    follow_way_out(cabinet.tap("l"), "swipe", 0, [0] * 4)
    finish_trial(cabinet.tap("o"))
    cabinet.app.save()
    assert before == (cabinet.board, {p: p.read_bytes() for p in home.rglob("*") if p.is_file()})
    assert cabinet.session.counts_for_high_score


def test_each_button_keeps_its_place_in_every_state(cabinet):
    open_card(cabinet, played())
    places = set()
    for key in ("l", "o", "esc", "n", "n", "n"):
        places.add(tuple(button.action for button in cabinet.tap(key).app.panel().buttons))
    assert len(places) == 1


def test_losing_the_focus_or_going_back_ends_a_try_and_not_the_review(cabinet):
    open_card(cabinet, played())
    cabinet.tap("enter").app.pause()
    assert cabinet.top.trial is None
    assert cabinet.tap("enter", "esc").top.trial is None


def test_the_mouse_works_the_buttons(cabinet):
    first = cabinet.top
    open_card(cabinet, played())
    assert cabinet.click(140, 280).top.trial.stick is None
    assert cabinet.click(200, 280).top.page == 1
    assert cabinet.click(200, 5).top is first


def test_with_no_way_out_it_says_so_and_can_still_be_tried(cabinet):
    game = Game.stage(pacman=((4, 32), "left"), blinky=((4, 32), "right"))
    game.step(Switch.NONE)
    open_card(cabinet, game.replay)
    assert cabinet.shows("NO WAY OUT WAS FOUND")
    assert cabinet.tap("o").top.trial is None
    assert finish_trial(cabinet.tap("l")).stage is Stage.CAUGHT


def test_a_replay_with_no_game_opens_nothing(cabinet):
    first = cabinet.top
    open_review(cabinet.ui, Replay(runs=[(50, 0)]))
    cabinet.until(lambda _: cabinet.top is first)
    assert cabinet.shows("NO GAME TO REVIEW")


@pytest.mark.parametrize("kind", Kind)
def test_the_large_font_has_every_letter_of_a_kinds_words(kind):
    text = (words.KIND_NAMES[kind] + words.TIPS[kind]).upper()
    assert set(text) <= {" ", *atlas.GLYPHS}


def test_a_cards_words_stay_on_the_screen_and_off_pac_man(cabinet):
    open_card(cabinet, played())
    for _ in range(3):
        pacman = wait_for_card(cabinet).route[0]
        for x, y, width, text in cabinet.draw().words:
            assert 0 <= x <= 224 - width and 0 <= y <= 280 and width == 8 * len(text)
            assert set(text) <= {" ", *atlas.GLYPHS}
            assert not -8 < pacman[1] - y < 16
        cabinet.tap("n")


def test_the_marks_lead_from_death_to_death_and_into_the_review(cabinet):
    first, marks, stops = cabinet.top, TimelineMarks(cabinet.ui, played()), [0]
    for _ in range(4):
        marks.go_to_next_death(stops[-1], stops.append)
        cabinet.until(lambda _: cabinet.top is first)
    frames = [frame for frame, *_ in deaths_in(played())]
    assert marks.deaths == frames
    assert stops[1:] == [frame - 180 for frame in frames]
    assert cabinet.shows("NO MORE DEATHS")
    marks.open_review(stops[2])
    assert isinstance(cabinet.top, ReviewScreen) and cabinet.top.page == 1
