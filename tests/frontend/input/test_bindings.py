"""The table of bindings, and changing it from the menu."""

import re

import pytest

from cabinet import Switch
from cabinet.frontend import options
from cabinet.frontend.input.actions import Action, Device
from cabinet.frontend.input.bindings import MAME_KEYS, TABLE, Bindings, full_label
from cabinet.frontend.ui.screens.play import PlayScreen
from tests.desktop import ROOT


def rebind(cabinet, group, label, name):
    return cabinet.choose("OPTIONS", "CONTROLS", group, label).tap(name)


def steers(cabinet, name):
    cabinet.preferences[options.TURN_ASSIST] = False
    return cabinet.tap(name).last_switches


def test_every_action_is_in_the_table_and_no_button_has_two():
    buttons = [button for binding in TABLE.values() for button in binding.buttons]
    assert (set(TABLE), len(buttons)) == (set(Action), len(set(buttons)))


def test_in_the_mame_layout_every_action_still_has_its_keys():
    mame, usual = Bindings.mame(), Bindings()
    for action in Action:
        wanted = MAME_KEYS.get(action) or usual.buttons(action, Device.KEYS)
        assert mame.buttons(action, Device.KEYS) == list(wanted)
        assert mame.buttons(action, Device.PAD) == usual.buttons(action, Device.PAD)


def test_the_manuals_table_is_the_table_of_bindings():
    manual = (ROOT / "docs" / "reference" / "controls.md").read_text("utf-8")
    rows = {
        row[0].upper(): row[1:] for row in re.findall(r"^\| (.*?) \|(.*?)\|(.*?)\|", manual, re.M)
    }
    usual = Bindings()
    for action in Action:
        keys, pad = rows[full_label(action)]
        assert re.findall("`(.*?)`", keys.upper()) == usual.buttons(action, Device.KEYS)
        assert usual.name(action, Device.PAD) in pad.upper()


def test_a_rebound_key_steers_after_a_restart_and_the_old_one_does_not(open_cabinet):
    rebind(open_cabinet(), "PLAYER 1", "UP", "i").update(60)
    cabinet = open_cabinet().play()
    assert [steers(cabinet, name) for name in ("i", "up", "pad d-pad up")] == [
        Switch.UP,
        Switch.NONE,
        Switch.UP,
    ]
    assert cabinet.choose("OPTIONS", "CONTROLS", "PLAYER 1").shows("UP I    PAD1 D-PAD UP")


def test_hints_name_the_players_own_buttons(cabinet):
    rebind(cabinet, "GAME AND MENU", "PLAY", "y")
    rebind(cabinet, "PRACTICE", "REWIND", "u")
    assert cabinet.close_menu().shows("PRESS Y TO PLAY")
    assert cabinet.tap("y").until(lambda board: board.dying).shows("HOLD U TO REWIND")


def test_a_clash_is_shown_and_changes_nothing_unless_it_is_taken(cabinet):
    assert rebind(cabinet, "PLAYER 2", "UP", "r").shows("R IS USED FOR REWIND")
    assert cabinet.tap("enter").ui.controls.bindings.changes == {}
    cabinet.tap("enter", "r").answer("TAKE IT")
    assert cabinet.ui.controls.bindings.action("R") is Action.UP2
    assert cabinet.choose("OPTIONS", "CONTROLS", "PRACTICE").shows("REWIND NO KEY")


def test_each_player_has_a_pad_of_their_own_and_other_actions_have_every_pad(cabinet):
    rebind(cabinet, "PLAYER 2", "START 2", "pad2 r3").answer("TAKE IT")
    rebind(cabinet, "GAME AND MENU", "COIN", "pad2 l3")
    action = cabinet.ui.controls.bindings.action
    assert (action("PAD2 R3"), action("PAD1 R3")) == (Action.START2, Action.REVIEW)
    assert action("PAD1 L3") is action("PAD2 L3") is Action.COIN


def test_the_menu_stays_reachable_and_workable_whatever_is_rebound(cabinet):
    rebind(cabinet, "GAME AND MENU", "MENU", "tab")
    rebind(cabinet, "GAME AND MENU", "MUTE", "enter").answer("TAKE IT")
    rebind(cabinet, "GAME AND MENU", "COIN", "down").answer("TAKE IT")
    assert rebind(cabinet, "PLAYER 1", "UP", "pad back").shows("OPENS THE MENU")
    for name in ("esc", "tab", "pad back"):
        assert cabinet.close_menu().tap(name).title == "CABINET"
    cabinet.choose("OPTIONS", "CONTROLS", "DEFAULT CONTROLS").answer("DEFAULT CONTROLS")
    assert cabinet.ui.controls.bindings.changes == {}


@pytest.mark.parametrize("way_out", ["esc", "click", None])
def test_waiting_for_a_key_can_be_given_up(cabinet, way_out):
    cabinet.choose("OPTIONS", "CONTROLS", "PLAYER 1", "UP")
    cabinet.tap(way_out) if way_out else cabinet.update(500)
    assert (cabinet.title, cabinet.ui.controls.bindings.changes) == ("PLAYER 1", {})


def test_the_mame_layout_gives_player_two_r_f_d_and_g(cabinet):
    cabinet.choose("OPTIONS", "CONTROLS", "MAME LAYOUT").close_menu().play()
    ways = [Switch.UP, Switch.DOWN, Switch.LEFT, Switch.RIGHT]
    assert [steers(cabinet, name) for name in "rfdg"] == ways
    cabinet.tap("lalt", "space", "lshift", "z", "x", "c", "v", "s", "q", "w", "i", "k", "j", "l")
    assert isinstance(cabinet.top, PlayScreen) and cabinet.session.counts_for_high_score
    assert (cabinet.ui.view.xray, cabinet.update(60).board.credits) == (None, 0)


def test_the_controls_page_explains_touch_on_a_touch_screen(cabinet):
    cabinet.choose("OPTIONS", "CONTROLS")
    assert not cabinet.shows("SWIPE") and cabinet.swipe("up").shows("SWIPE ANYWHERE")


@pytest.mark.parametrize(
    ("label", "name", "hint"),
    [("PLAY", "[", "PRESS [ TO PLAY"), ("MENU", "printscreen", "PRINTSCREEN FOR THE MENU")],
)
def test_the_title_can_name_any_key(cabinet, label, name, hint):
    rebind(cabinet, "GAME AND MENU", label, name).close_menu()
    width = next(width for _, _, width, text in cabinet.draw().words if text == hint)
    assert width == (4 if name == "[" else 8) * len(hint)
