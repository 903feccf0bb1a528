"""What My games and GAME OVER lead to."""

import pytest

from cabinet import Phase, Replay
from cabinet.frontend.input.actions import Action
from cabinet.frontend.review.screen import ReviewScreen
from tests.frontend.saves.playing import lose, open_game

WAYS_IN = {
    "game over": lambda cabinet: cabinet.until(lambda board: board.phase is Phase.GAME_OVER),
    "top ten": lambda cabinet: lose(cabinet).tap("esc"),
    "title": lambda cabinet: lose(cabinet).tap("esc", "esc"),
}


def is_reviewing(cabinet):
    return cabinet.until(lambda _: isinstance(cabinet.top, ReviewScreen)).shows("DEATH 1/1")


@pytest.mark.parametrize("reach", WAYS_IN.values(), ids=WAYS_IN)
def test_a_finished_game_is_reviewed_in_one_press(open_cabinet, reach):
    cabinet = reach(open_cabinet(lives=1).play())
    assert cabinet.shows("E: REVIEW") and "Review" in cabinet.usable
    assert is_reviewing(cabinet.tap("e"))


def test_the_top_tens_play_button_plays_again_at_once(open_cabinet):
    cabinet = WAYS_IN["top ten"](open_cabinet(lives=1).play())
    assert cabinet.touch(Action.PLAY_OR_PAUSE).update(30).session.is_running
    assert "Review" not in cabinet.usable and not cabinet.tap("e").shows("DEATH")


def test_a_saved_game_is_reviewed_and_survives_the_round_trip_through_mame(open_cabinet):
    played = lose(open_cabinet(lives=1).play()).tap("esc", "esc")
    cabinet = open_cabinet()
    (game,) = cabinet.library.games()
    assert is_reviewing(open_game(cabinet, game).answer("REVIEW"))
    assert cabinet.tap("esc").answer("SAVE FOR MAME").shows("mame pacman -playback cabinet-")
    ((name, content),) = cabinet.saved_files.items()
    back = Replay.from_bytes(content, name)
    assert back.settings == played.board.settings
    assert list(back) == list(cabinet.library.load(game).replay)


def test_a_game_that_mame_cannot_play_is_refused_with_the_reason(open_cabinet):
    cabinet = open_cabinet(level=5).play()
    cabinet.app.save()
    open_game(cabinet, cabinet.library.games()[0]).answer("SAVE FOR MAME")
    assert (cabinet.title, cabinet.saved_files) == ("NOT SAVED", {})
    assert "level" in cabinet.app.panel().lines[0]


def test_a_click_on_the_word_keep_keeps_and_only_the_answer_that_deletes_is_red(cabinet):
    cabinet.current.set_pilot("random")
    cabinet.until(lambda board: board.in_game).update(100).app.save()
    open_game(cabinet, cabinet.library.games()[0])
    assert cabinet.click(40, cabinet.row_y("KEEP")).library.games()[0].kept
    rows = cabinet.answer("DELETE").app.panel().rows
    assert [row.label for row in rows if row.is_destructive] == ["DELETE IT"]


def test_my_games_leads_to_the_progress_page(cabinet):
    assert cabinet.choose("MY GAMES", "PROGRESS").shows("PROGRESS")
