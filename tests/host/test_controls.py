"""Keys, pad and turn assist, through the real host."""

import math

import pytest

from cabinet import Direction, Phase, Switch
from cabinet.host import controls, hud, pages
from cabinet.host.actions import Action
from tests import pixels


@pytest.fixture
def raw(cabinet):
    cabinet.app.set_option("turn_assist", False)
    return cabinet.play()


@pytest.mark.parametrize(
    ("name", "switch"),
    [
        *zip(("left", "right", "up", "down"), Switch, strict=False),
        *zip("adws", Switch, strict=False),
        ("pad dpad up", Switch.UP),
    ],
)
def test_a_tap_shorter_than_a_frame_acts_in_its_own_update(raw, name, switch):
    raw.tap(name)
    assert raw.room.last_switches == switch
    raw.update()
    assert raw.room.last_switches == Switch.NONE


def test_a_key_acts_even_in_an_update_that_comes_early(raw):
    before = raw.board.frame
    raw.tap("right", seconds=0.001)
    assert (raw.board.frame, raw.room.last_switches) == (before + 1, Switch.RIGHT)


def test_a_tap_waits_for_the_next_frame_in_slow_motion(raw):
    raw.tap("minus", "minus")
    start = raw.board.frame
    raw.tap("down")
    raw.update(8)
    assert list(raw.room.timeline.replay.frames(start)).count(Switch.DOWN) == 1


def test_the_newest_key_wins_and_releasing_it_falls_back(raw):
    seen = []
    for change, name in [
        (raw.press, "down"),
        (raw.press, "left"),
        (raw.press, "w"),
        (raw.release, "w"),
        (raw.release, "down"),
        (raw.release, "left"),
    ]:
        change(name)
        raw.update()
        seen.append(raw.room.last_switches.name)
    assert seen == ["DOWN", "LEFT", "UP", "LEFT", "LEFT", "NONE"]


@pytest.mark.parametrize("order", [("left", "down"), ("down", "left")])
def test_of_two_keys_in_one_update_the_later_wins(raw, order):
    raw.press(*order)
    raw.update(2)
    assert raw.room.last_switches == Switch[order[1].upper()]


def test_a_key_let_go_and_pressed_again_within_one_update_stays_down(raw):
    raw.press("right")
    raw.update()
    raw.release("right")
    raw.press("right")
    raw.update(3)
    assert raw.room.last_switches == Switch.RIGHT


def test_every_coin_counts_however_brief_quick_or_early(cabinet):
    cabinet.tap("5", "c", "5", "kp_5")
    cabinet.update(80)
    assert cabinet.board.credits == 4


@pytest.mark.parametrize("players", [1, 2])
def test_the_briefest_start_counts_right_after_its_coins(cabinet, players):
    cabinet.tap(*["5"] * players, str(players))
    cabinet.update(40)
    assert (cabinet.board.in_game, cabinet.board.credits) == (True, 0)


def test_start_with_no_credit_does_nothing_then_or_later(cabinet):
    cabinet.tap("1")
    cabinet.update(30)
    cabinet.tap("5")
    cabinet.update(30)
    assert (cabinet.board.phase, cabinet.board.credits) == (Phase.START_SCREEN, 1)


@pytest.mark.parametrize("name", ["return", "space", "pad start"])
@pytest.mark.parametrize("coinage", ["1/1", "2/1", "free"])
def test_one_press_starts_a_game_and_puts_in_the_coins(open_cabinet, name, coinage):
    cabinet = open_cabinet(coinage=coinage)
    cabinet.tap(name)
    cabinet.update(60)
    assert (cabinet.board.in_game, cabinet.board.credits) == (True, 0)


def test_enter_during_a_game_starts_no_second_one_but_during_game_over_it_does(open_cabinet):
    cabinet = open_cabinet(lives=1).play()
    cabinet.tap("return")
    cabinet.until(lambda board: not board.in_game)
    cabinet.update(60)
    assert not cabinet.board.in_game
    cabinet.play().until(lambda board: board.phase is Phase.GAME_OVER)
    cabinet.tap("return")
    cabinet.until(lambda board: board.phase is Phase.GET_READY, limit=200)


def test_the_attract_screen_says_how_to_play_and_reach_the_menu(cabinet):
    written = []
    cabinet.app.video.text = lambda x, y, words, *_, **__: written.append(words)
    for frames in (5, 1700):
        cabinet.update(frames)
        cabinet.draw()
    cabinet.tap("pad dpad up")
    cabinet.draw()
    assert written == [
        "PRESS ENTER TO PLAY",
        "ESC FOR THE MENU",
        "ENTER: PLAY    ESC: MENU",
        "START: PLAY   BACK: MENU",
    ]
    del cabinet.app.video.text
    cabinet.draw()
    assert pixels.read(2, 2, 11)[0] == "START: PLAY"


def test_a_pads_stick_has_a_dead_zone(raw):
    raw.tilt(8000, -5000)
    assert raw.room.last_switches == Switch.NONE
    raw.tilt(8000, -20000)
    assert raw.room.last_switches == Switch.UP
    raw.tilt(0, 0)
    assert raw.room.last_switches == Switch.NONE


def test_a_pads_stick_is_four_way_and_does_not_flutter_at_45_degrees(raw):
    seen = []
    for degrees in [0, 30, *[41, 49] * 10, 60, *[49, 41] * 10, 30]:
        angle = math.radians(degrees)
        raw.tilt(int(30000 * math.cos(angle)), int(30000 * math.sin(angle)))
        seen.append(raw.room.last_switches)
    assert seen == [Switch.RIGHT] * 22 + [Switch.DOWN] * 21 + [Switch.RIGHT]


def test_with_turn_assist_an_early_tap_waits_for_its_corner(cabinet):
    cabinet.play().tap("up")
    cabinet.update(40)
    assert (cabinet.board.pacman.x, cabinet.board.pacman.heading) == (99, Direction.UP)


def test_without_it_the_same_tap_is_too_early(raw):
    raw.tap("up")
    raw.update(40)
    assert raw.board.pacman.heading is Direction.LEFT


def test_a_tap_far_too_early_does_not_fire_at_a_later_corner(cabinet):
    cabinet.play().tap("down")
    cabinet.update(120)
    assert cabinet.board.pacman.tile == (6, 26)


def test_a_tapped_turn_is_not_undone_by_the_key_still_held(cabinet):
    cabinet.play().press("left")
    cabinet.update()
    cabinet.tap("up")
    cabinet.update(45)
    assert cabinet.board.pacman.tile[1] == 23


def test_a_tap_during_ready_chooses_the_first_direction(cabinet):
    cabinet.tap("return")
    cabinet.update(100)
    cabinet.tap("right")
    cabinet.until(lambda board: board.dots_eaten)
    assert cabinet.board.pacman.heading is Direction.RIGHT


def test_with_turn_assist_and_no_key_the_stick_follows_his_heading(cabinet):
    cabinet.play().tap("right")
    cabinet.update(30)
    assert cabinet.room.last_switches == Switch.RIGHT


def test_a_swipe_holds_until_the_next(raw):
    raw.app.controls.swipe(Direction.DOWN)
    raw.update(100)
    assert raw.room.last_switches == Switch.DOWN
    raw.app.controls.release()
    raw.update()
    assert raw.room.last_switches == Switch.NONE


def test_no_key_has_two_jobs_and_the_controls_page_and_strip_name_each(video):
    import pyxel

    names = {",": "COMMA", ".": "PERIOD", "-": "MINUS", "=": "EQUALS", "ESC": "ESCAPE"}
    names["ENTER"] = "RETURN"

    def action(word):
        return controls.KEYS.get(getattr(pyxel, f"KEY_{names.get(word, word)}", None))

    steering = {getattr(pyxel, f"KEY_{name}") for name in [*"WASDR", "UP", "DOWN", "LEFT", "RIGHT"]}
    assert not steering & controls.KEYS.keys()
    listed = {action(word) for _, keys, _ in pages.CONTROLS for word in keys.split()}
    assert listed >= set(controls.KEYS.values())
    for word, _, meant in (button for line in hud.STRIP_KEYS for button in line):
        assert action(word) is meant or (word, meant) == ("R", Action.REWIND)
