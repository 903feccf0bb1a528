"""Keys, pad and turn assist, through the real frontend. Places come from the arcade's maze."""

import math

import pytest

from cabinet import Direction, Switch
from cabinet.frontend.input.analogue import four_way


@pytest.fixture
def raw(cabinet):
    cabinet.preferences.set_option("turn_assist", False)
    return cabinet.play()


@pytest.mark.parametrize(
    ("name", "switch"),
    [
        *zip(("left", "right", "up", "down"), Switch, strict=False),
        *zip("adws", Switch, strict=False),
        *zip("qdzs", Switch, strict=False),
        *zip(("num 4", "num 6", "num 8", "num 2"), Switch, strict=False),
        ("pad d-pad up", Switch.UP),
        ("pad2 stick left", Switch.LEFT),
    ],
)
def test_a_tap_shorter_than_a_frame_acts_in_its_own_update(raw, name, switch):
    raw.tap(name)
    assert raw.last_switches == switch
    raw.update()
    assert raw.last_switches == Switch.NONE


def test_a_key_acts_even_in_an_update_that_comes_early(raw):
    before = raw.board.frame
    raw.tap("right", seconds=0.001)
    assert (raw.board.frame, raw.last_switches) == (before + 1, Switch.RIGHT)


def test_a_tap_waits_for_the_next_frame_in_slow_motion(raw):
    raw.tap("p", "t", "-", "-")
    start = raw.board.frame
    raw.tap("down")
    raw.update(8)
    assert list(raw.timeline.replay.frames(start)).count(Switch.DOWN) == 1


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
        seen.append(raw.last_switches.name)
    assert seen == ["DOWN", "LEFT", "UP", "LEFT", "LEFT", "NONE"]


@pytest.mark.parametrize("order", [("left", "down"), ("down", "left")])
def test_of_two_keys_in_one_update_the_later_wins(raw, order):
    raw.press(*order)
    raw.update(2)
    assert raw.last_switches == Switch[order[1].upper()]


def test_a_key_let_go_and_pressed_again_within_one_update_stays_down(raw):
    raw.press("right")
    raw.update()
    raw.release("right")
    raw.press("right")
    raw.update(3)
    assert raw.last_switches == Switch.RIGHT


def test_every_coin_counts_however_brief_quick_or_early(cabinet):
    cabinet.tap("5", "c", "5", "num 5")
    cabinet.update(80)
    assert cabinet.board.credits == 4


@pytest.mark.parametrize("players", [1, 2])
def test_the_briefest_start_counts_right_after_its_coins(cabinet, players):
    cabinet.tap(*["5"] * players, str(players))
    cabinet.update(40)
    assert (cabinet.board.in_game, cabinet.board.credits) == (True, 0)


@pytest.mark.parametrize("name", ["enter", "space", "pad start"])
@pytest.mark.parametrize("coinage", ["1/1", "2/1", "free"])
def test_one_press_starts_a_game_and_puts_in_the_coins(open_cabinet, name, coinage):
    cabinet = open_cabinet(coinage=coinage)
    cabinet.tap(name)
    cabinet.update(60)
    assert (cabinet.board.in_game, cabinet.board.credits) == (True, 0)


@pytest.mark.parametrize(("coinage", "coins", "left"), [("1/1", 3, 2), ("1/2", 2, 3)])
def test_credits_outlast_a_game(open_cabinet, coinage, coins, left):
    cabinet = open_cabinet(lives=1, level=2, coinage=coinage).tap(*"5" * coins).update(80)
    cabinet.tap("1").lose().tap("esc").update(20)
    assert cabinet.board.credits == left
    assert cabinet.tap("1").update(20).board.in_game


def test_half_a_credit_waits_for_its_other_coin(open_cabinet):
    cabinet = open_cabinet(coinage="2/1").update(100).tap("5").update(300).tap("5").update(30)
    assert cabinet.board.credits == 1


def test_a_pads_stick_has_a_dead_zone():
    assert four_way(8000, -5000, None) is None
    assert four_way(8000, -20000, None) is Direction.UP


def test_a_pads_stick_is_four_way_and_does_not_flutter_at_45_degrees():
    seen = [None]
    for degrees in [0, 30, *[41, 49] * 10, 60, *[49, 41] * 10, 30]:
        angle = math.radians(degrees)
        seen.append(four_way(int(30000 * math.cos(angle)), int(30000 * math.sin(angle)), seen[-1]))
    assert seen[1:] == [Direction.RIGHT] * 22 + [Direction.DOWN] * 21 + [Direction.RIGHT]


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
    cabinet.tap("enter")
    cabinet.update(100)
    cabinet.tap("right")
    cabinet.until(lambda board: board.dots_eaten)
    assert cabinet.board.pacman.heading is Direction.RIGHT


def test_with_turn_assist_and_no_key_the_stick_follows_pacmans_heading(cabinet):
    cabinet.play().tap("right")
    cabinet.update(30)
    assert cabinet.last_switches == Switch.RIGHT


def test_a_swipe_holds_until_the_next_push(raw):
    assert raw.swipe("down").update(100).last_switches == Switch.DOWN
    assert raw.tap("up").update().last_switches == Switch.NONE


@pytest.mark.parametrize(("coinage", "credits"), [("1/1", 3), ("1/2", 6), ("2/1", 1)])
def test_credits_outlast_a_change_of_settings_and_a_continue(open_cabinet, coinage, credits):
    open_cabinet().play().update(100).app.save()
    cabinet = open_cabinet(coinage=coinage).tap(*"555").update(20)
    assert cabinet.choose("Settings", "Bonus").close_menu().update(80).board.credits == credits
    cabinet.answer("Continue").tap("up").update(80)
    assert (cabinet.board.in_game, cabinet.board.credits) == (True, 3)  # That game's are 1/1.
