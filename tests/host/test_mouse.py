"""The mouse, on the real host and the real screens."""

import pytest

from cabinet.frontend.launch import Launch
from cabinet.render import palette
from tests.host_rig import host_rigs
from tests.recordings import recording


@pytest.fixture
def open_rig(video):
    with host_rigs() as make:
        yield make


@pytest.fixture
def rig(open_rig, cabinet):
    return open_rig(cabinet)


def test_the_cursor_follows_the_mouse_and_a_click_presses_the_button(rig, cabinet):
    rig.point_at("Menu").run()
    assert cabinet.panel.cursor == cabinet.labels.index("Menu")
    rig.click()
    assert cabinet.title == "Menu"


def test_a_mouse_that_lies_still_leaves_the_cursor_to_the_keys(rig, cabinet):
    rig.point_at("Menu").run()
    cabinet.move_to("Play")
    assert rig.run(5).cabinet.panel.cursor == 0


def test_a_screen_that_turns_under_the_mouse_keeps_its_cursor(rig, cabinet):
    cabinet.choose("Settings")
    rig.move(100, 100).run()
    cabinet.move_to("Rotation").tap("right")
    assert cabinet.labels[rig.run(30).cabinet.panel.cursor] == "Rotation"


def test_a_click_on_the_board_is_a_tap_and_one_on_the_side_art_is_nothing(rig, cabinet):
    rig.move(60, 260).click().run(5)
    assert "Play" in cabinet.labels
    rig.move(256, 144).click()
    assert cabinet.labels == ["Pause"]


def test_a_click_that_brings_back_the_focus_does_nothing_and_the_next_one_counts(rig, cabinet):
    cabinet.play().app.pause()
    rig.point_at("Resume").run(30).host.ignore_mouse()
    rig.button(True).run(30).button(False)
    assert cabinet.is_paused
    assert not rig.click().cabinet.is_paused


def test_a_values_arrows_turn_it_both_ways_and_repeat_while_held(rig, cabinet):
    cabinet.choose("Settings")
    left_arrow = rig.spot("First level").patch.left_arrow
    rig.point_at("First level", left_arrow.stop + 20).run(30).button(True).run(41).button(False)
    assert cabinet.value("First level") == "8"
    rig.point_at("First level", left_arrow.start + 8).click()
    assert cabinet.value("First level") == "7"


def test_a_held_button_that_does_not_repeat_is_pressed_once(rig, cabinet):
    cabinet.play().tap("p")
    rig.point_at("Mute").run(30).button(True)
    assert all(rig.run().cabinet.ui.options.muted for _ in range(40))


def test_the_wheel_brings_the_end_of_a_long_list_within_reach(rig, cabinet):
    last = cabinet.choose("Settings").labels[-2]
    with pytest.raises(StopIteration):
        rig.spot(last)
    rig.point_at("Lives").wheel(-20)
    assert rig.spot(last) and rig.spot("Back")


def test_the_slider_follows_a_drag_even_off_its_end(rig, cabinet):
    cabinet.app.watch(replay := recording(2))
    width = rig.spot("slider").patch.image.width
    rig.point_at("slider", width // 2).run(30).button(True).run(60)
    assert cabinet.board.frame == pytest.approx(len(replay) / 2, rel=0.05)
    rig.move(5, 200).run(10)
    assert cabinet.board.frame < 30


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_turned_screen_is_the_upright_one_and_takes_clicks_where_they_are_seen(
    open_rig, cabinet, degrees
):
    cabinet.play().tap("esc")
    rig = open_rig(cabinet, has_room=degrees == 180)
    upright, spot = rig.image(), rig.spot("New game")
    rig.host._has_room = True
    cabinet.preferences.set_option("rotation", degrees)
    assert rig.run(12).image() == upright.rotate(-degrees, expand=True)
    upright.putpixel((spot.x + 8, spot.y + 4), 255)
    turned = upright.rotate(-degrees, expand=True)
    y, x = divmod(turned.tobytes().index(255), turned.width)
    assert rig.move(x, y).run().cabinet.panel.cursor == spot.patch.control


def test_the_pointer_shows_for_two_seconds_and_never_to_a_kiosks_visitors(open_rig, open_cabinet):
    for is_kiosk in (False, True):
        rig = open_rig(open_cabinet(launch=Launch(is_kiosk=is_kiosk)))
        assert (rig.move(4, 200).image().getpixel((5, 203)) == palette.WHITE) != is_kiosk
        assert rig.run(120).image().getpixel((5, 203)) != palette.WHITE
