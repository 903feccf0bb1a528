"""The table of bindings, and changing it from the menu."""

import re

import pytest

from cabinet import Switch
from cabinet.frontend.input.actions import Action, Device
from cabinet.frontend.input.bindings import MAME_KEYS, TABLE, Bindings, full_label
from tests.desktop import ROOT


def rebind(cabinet, action, name):
    cabinet.choose("Settings", "Keys and pads").tap(*["down"] * (2 + list(TABLE).index(action)))
    return cabinet.tap("enter", name)


def steers(cabinet, name):
    cabinet.preferences.set_option("turn_assist", False)
    return cabinet.tap(name).last_switches


def test_every_action_is_in_the_table_and_no_button_has_two():
    buttons = [button for binding in TABLE.values() for button in binding.buttons]
    assert (set(TABLE), len(buttons)) == (set(Action) - {Action.TAP}, len(set(buttons)))


def test_in_the_mame_layout_every_action_still_has_its_keys():
    mame, usual = Bindings.mame(), Bindings()
    for action in TABLE:
        wanted = MAME_KEYS.get(action) or usual.buttons(action, Device.KEYS)
        assert mame.buttons(action, Device.KEYS) == list(wanted)
        assert mame.buttons(action, Device.PAD) == usual.buttons(action, Device.PAD)


def test_the_manuals_table_is_the_table_of_bindings():
    manual = (ROOT / "docs" / "reference" / "controls.md").read_text("utf-8")
    rows = {
        row[0].upper(): row[1:] for row in re.findall(r"^\| (.*?) \|(.*?)\|(.*?)\|", manual, re.M)
    }
    usual = Bindings()
    for action in TABLE:
        keys, pad = rows[full_label(action).upper()]
        assert re.findall("`(.*?)`", keys.upper()) == usual.buttons(action, Device.KEYS)
        assert usual.name(action, Device.PAD).upper() in pad.upper()


def test_a_rebound_key_steers_after_a_restart_and_the_old_one_does_not(open_cabinet):
    rebind(open_cabinet(), Action.UP, "i").update(60)
    cabinet = open_cabinet().play()
    steered = [steers(cabinet, name) for name in ("i", "up", "pad d-pad up")]
    assert steered == [Switch.UP, Switch.NONE, Switch.UP]
    assert cabinet.choose("Settings", "Keys and pads").shows("I, pad D-pad Up")


def test_hints_name_the_players_own_buttons(cabinet):
    rebind(cabinet, Action.PLAY_OR_PAUSE, "[").close_menu().play()
    assert cabinet.panel.buttons[0][:2] == ("Pause", "[")
    assert cabinet.tap("pad d-pad up").panel.buttons[0][:2] == ("Pause", "Start")
    assert cabinet.swipe("up").panel.buttons[0][:2] == ("Pause", "")


def test_a_clash_is_shown_and_changes_nothing_unless_it_is_taken(cabinet):
    assert rebind(cabinet, Action.UP2, "r").shows("R is used for Rewind")
    assert cabinet.tap("enter").ui.input.bindings.changes == {}
    cabinet.tap("enter", "r").answer("Take it")
    assert cabinet.ui.input.bindings.action("R") is Action.UP2
    assert cabinet.panel.buttons[cabinet.labels.index("Rewind")].detail == "pad LB"


def test_each_player_has_a_pad_of_their_own_and_other_actions_have_every_pad(cabinet):
    rebind(cabinet, Action.START2, "pad2 r3").answer("Take it")
    rebind(cabinet, Action.COIN, "pad2 l3")
    action = cabinet.ui.input.bindings.action
    assert (action("PAD2 R3"), action("PAD1 R3")) == (Action.START2, Action.REVIEW)
    assert action("PAD1 L3") is action("PAD2 L3") is Action.COIN


def test_the_menu_stays_reachable_and_workable_whatever_is_rebound(cabinet):
    rebind(cabinet, Action.MENU, "tab")
    rebind(cabinet, Action.MUTE, "enter").answer("Take it")
    rebind(cabinet, Action.COIN, "down").answer("Take it")
    assert rebind(cabinet, Action.UP, "pad back").shows("opens the menu")
    for name in ("esc", "tab", "pad back"):
        assert cabinet.close_menu().tap(name).title == "Menu"
    cabinet.choose("Settings", "Keys and pads", "Default controls", "Default controls")
    assert cabinet.ui.input.bindings.changes == {}


@pytest.mark.parametrize("way_out", ["esc", "touch", "wait"])
def test_waiting_for_a_key_can_be_given_up(cabinet, way_out):
    cabinet.choose("Settings", "Keys and pads", "Up")
    {"esc": lambda: cabinet.tap("esc"), "touch": lambda: cabinet.touch("Cancel")}.get(
        way_out, lambda: cabinet.update(500)
    )()
    assert (cabinet.title, cabinet.ui.input.bindings.changes) == ("Controls", {})


def test_the_mame_layout_gives_player_two_r_f_d_and_g(cabinet):
    cabinet.choose("Settings", "Keys and pads", "MAME layout").close_menu().play()
    ways = [Switch.UP, Switch.DOWN, Switch.LEFT, Switch.RIGHT]
    assert [steers(cabinet, name) for name in "rfdg"] == ways
    cabinet.tap("lalt", "space", "lshift", "z", "x", "c", "v", "s", "q", "w", "i", "k", "j", "l")
    assert (cabinet.labels, cabinet.update(60).board.credits) == (["Pause"], 0)


def test_the_controls_page_explains_touch_on_a_touch_screen(cabinet):
    cabinet.choose("Settings", "Keys and pads")
    assert not cabinet.shows("Swipe") and cabinet.swipe("up").shows("Swipe anywhere")
