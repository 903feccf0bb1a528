"""The Settings page. Expected values follow from docs/guide/playing.md."""

import re

import pytest

from cabinet import Rules, Settings, mazes
from cabinet.frontend.launch import Launch
from cabinet.frontend.options import Options


def test_it_is_one_page_in_groups_with_every_setting_and_option(cabinet):
    buttons = cabinet.choose("Settings").panel.buttons
    assert list(dict.fromkeys(each.group for each in buttons[:-1])) == [
        "The next game",
        "Sound",
        "Screen",
        "Controls",
    ]
    for label in [each.label for each in buttons if each.value is not None]:
        cabinet.move_to(label).tap("left")
    assert cabinet.ui.options.changes().keys() == Options.parameters.keys()
    assert cabinet.arcade.settings.changes().keys() == Settings.parameters.keys()


def test_a_held_key_runs_through_the_levels_but_not_into_the_next_screen(cabinet):
    cabinet.choose("Settings").move_to("First level").press("right")
    level = cabinet.update(100).arcade.settings.level
    assert level > 15
    assert cabinet.tap("esc").answer("Settings").update(100).ui.options.game_speed == 100


def test_flags_override_the_stored_choices_for_one_run_only(open_cabinet):
    open_cabinet().choose("Settings", "Lives", "Volume").app.save()
    flagged = open_cabinet(lives=1, launch=Launch(options={"volume": 2})).choose("Settings")
    assert (flagged.value("Lives"), flagged.value("Volume")) == ("1", "2")
    later = open_cabinet().choose("Settings")
    assert (later.value("Lives"), later.value("Volume")) == ("5", "8")


def test_the_title_names_what_is_changed_and_factory_settings_undoes_it(open_cabinet):
    cabinet = open_cabinet(rules=Rules(ghost_speed=120))
    cabinet.choose("Settings", "Lives", "Speed-up chip").move_to("Speed").tap("left").close_menu()
    assert cabinet.shows("Lives 5, speed 90%, speed-up chip, ghost speed 120.")
    assert cabinet.play().shows("Speed-up chip, ghost speed 120.")
    cabinet.choose("Settings", "Factory settings").app.save()
    assert cabinet.arcade.settings == open_cabinet().arcade.settings == Settings()


def test_a_random_maze_can_be_made_again_and_comes_back_with_its_score(open_cabinet):
    cabinet = open_cabinet(lives=1).choose("Settings", "Maze")
    style, seed = re.search(r"--maze (\w+)-(\d+)", " ".join(cabinet.texts())).groups()
    maze, name = cabinet.arcade.settings.maze, cabinet.value("Maze")
    assert maze == mazes.generate(int(seed), style)
    points = cabinet.close_menu().play().lose().board.points
    assert cabinet.choose("Settings").move_to("Maze").tap("left").value("Maze") == "Arcade"
    assert cabinet.answer("Earlier mazes").shows(f"Best: {points:,}")
    assert cabinet.answer(name).arcade.settings.maze == maze


@pytest.mark.parametrize(("is_reduced", "looks"), [(False, 2), (True, 1)])
def test_less_flashing_steadies_the_energizers(open_cabinet, is_reduced, looks):
    cabinet = open_cabinet(launch=Launch(options={"reduced_flashing": is_reduced})).play()
    assert len({cabinet.update().draw().shown.colours[28 * 6 + 1] for _ in range(30)}) == looks


@pytest.mark.parametrize("name", ["esc", "m", "p"])
def test_the_menu_mute_and_a_pause_stop_all_sound(cabinet, name):
    assert cabinet.play().app.sounding is cabinet.board
    assert cabinet.tap(name).app.sounding is None


def test_at_a_cocktail_table_each_player_has_a_stick_and_the_picture(open_cabinet):
    cabinet = open_cabinet(launch=Launch(options={"cocktail": True, "turn_assist": False}))
    cabinet.tap("2").until(lambda board: board.steerable and board.player == 2)
    assert cabinet.app.quarter_turns == 2
    assert [cabinet.tap(key).last_switches.name for key in ("up", "w")] == ["NONE", "UP"]
    assert cabinet.swipe("left").last_switches.name == "RIGHT"
