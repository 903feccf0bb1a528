"""The real host on headless Pyxel: devices in, pixels and sound out."""

import pytest
import pyxel
from PIL import Image

from cabinet import Switch
from cabinet.frontend.input.bindings import TABLE
from cabinet.host.devices import PAD_BUTTONS, Devices, key_name
from cabinet.host.loop import Host
from cabinet.render import palette
from tests import pixels


@pytest.fixture
def host(video, cabinet):
    host = Host(cabinet.app, fullscreen=lambda on: setattr(cabinet, "is_fullscreen", on))
    yield host
    host._turn(0)
    host.audio.silence()


def run(host, cabinet, *codes):
    """One update, in which these keys go down and up."""
    for code in codes:
        pyxel.set_btn(code, True)
        pyxel.set_btn(code, False)
    cabinet.now += 1 / 60
    host.update()
    host.draw()
    pyxel.flip()


def screen():
    return Image.frombytes("L", (pyxel.width, pyxel.height), bytes(pyxel.screen.data_ptr()))


@pytest.mark.parametrize(
    "codes",
    [
        [pyxel.KEY_LEFT, pyxel.KEY_RIGHT, pyxel.KEY_UP, pyxel.KEY_DOWN],
        [*b"adws"],
        [*b"qdzs"],
        [0x444, 0x432, 0x446, 0x44B],
        [pyxel.KEY_KP_4, pyxel.KEY_KP_6, pyxel.KEY_KP_8, pyxel.KEY_KP_2],
        [getattr(pyxel, f"GAMEPAD2_BUTTON_DPAD_{way}") for way in ("LEFT", "RIGHT", "UP", "DOWN")],
    ],
    ids=["arrows", "wasd", "french", "russian", "number pad", "pad"],
)
def test_each_set_of_keys_steers(host, cabinet, codes):
    cabinet.preferences.set_option("turn_assist", False)
    cabinet.play()
    seen = [run(host, cabinet, code) or cabinet.last_switches for code in codes]
    assert seen == [Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN]


def test_every_button_in_the_table_is_one_that_the_host_can_name():
    codes = [getattr(pyxel, name) for name in dir(pyxel) if name.startswith("KEY_")]
    known = {
        *map(key_name, codes),
        *(f"PAD{pad} {name}" for pad, name in PAD_BUTTONS.values()),
    }
    bound = {button for binding in TABLE.values() for button in binding.buttons}
    assert {button for button in bound - known if "STICK" not in button} == set()


def test_a_pads_stick_presses_once_and_stays_down(video):
    devices, readings = Devices(), []
    for tilt in (-20000, -25000, 0):
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTY, tilt)
        readings.append(devices.read())
    assert readings == [
        (["PAD1 STICK UP"], {"PAD1 STICK UP"}),
        ([], {"PAD1 STICK UP"}),
        ([], set()),
    ]


@pytest.mark.parametrize(
    ("slots", "pads"), [("13", "12"), ("31", "21"), ("21", "21"), ("1234", "1234")]
)
def test_pads_are_numbered_in_order_over_pyxels_dead_slots(video, slots, pads):
    devices, pressed = Devices(), []
    for slot in slots:
        for is_down in (True, False):
            pyxel.set_btn(getattr(pyxel, f"GAMEPAD{slot}_BUTTON_A"), is_down)
        pressed += devices.read().pressed
        pyxel.flip()
    assert pressed == [f"PAD{pad} A" for pad in pads]


def test_with_alt_only_pyxels_own_keys_are_ignored(video):
    codes = (pyxel.KEY_ALT, pyxel.KEY_RETURN, pyxel.KEY_UP)
    for code in codes:
        pyxel.set_btn(code, True)
    assert Devices().read().pressed == ["UP"]
    for code in codes:
        pyxel.set_btn(code, False)
    pyxel.flip()


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_rotated_screen_is_the_upright_one_turned_pixel_for_pixel(host, cabinet, degrees):
    run(host, cabinet.play().tap("p"))
    upright = screen()
    cabinet.preferences.set_option("rotation", degrees)
    run(host, cabinet)
    assert screen() == upright.rotate(-degrees, expand=True)


def test_options_take_effect_at_once(host, cabinet):
    cabinet.choose("Settings").move_to("Volume").tap(*["right"] * 3)
    cabinet.answer("Fullscreen")
    run(host, cabinet)
    assert (cabinet.is_fullscreen, host.audio.volume) == (True, 10)


def test_the_menu_stops_all_sound_and_the_siren_comes_back(host, cabinet):
    cabinet.play().update(100)
    sounding = []
    for codes in ((), (pyxel.KEY_ESCAPE,), (pyxel.KEY_RETURN,)):
        run(host, cabinet, *codes)
        sounding.append(pyxel.play_pos(1) is not None)
    assert sounding == [True, False, True]


def test_ghost_marks_tell_the_ghosts_apart_without_colour(host, cabinet):
    def shapes():
        host.draw()
        inky_and_clyde = (pixels.area(x - 7, 132, 16, 16) for x in (95, 127))
        return {bytes(map(bool, shape)) for shape in inky_and_clyde}

    cabinet.play()
    assert len(shapes()) == 1
    cabinet.preferences.set_option("ghost_marks", True)
    assert len(shapes()) == 2


def test_the_autopilots_plan_is_drawn(host, cabinet):
    cabinet.ui.opener("practice at a level", 1, "search")()
    practice = cabinet.tap("x").top.practice
    cabinet.until(lambda _: len(practice.pilot.plan) > 4, limit=300)
    host.draw()
    on_plan = [pixels.shades(8 * c + 3, 8 * r + 4, 1, 1) for c, r in practice.pilot.plan[:5]]
    assert on_plan.count({palette.YELLOW}) >= 4
