"""The menu and what it sets, through the real host."""

import pytest
import pyxel

from cabinet import Phase, Replay, Settings
from cabinet.board.machine import state_of
from cabinet.render import palette
from tests import pixels

PAGES = ("SETTINGS", "OPTIONS", "PRACTICE", "WATCH AND LEARN", "CONTROLS")


@pytest.mark.parametrize("name", ["escape", "p", "pad back"])
def test_the_menu_pauses_the_game_and_the_same_key_resumes_it(cabinet, name):
    cabinet.play().tap(name)
    frame = cabinet.board.frame
    cabinet.update(100)
    assert cabinet.board.frame == frame
    cabinet.tap(name)
    cabinet.update(9)
    assert (cabinet.board.frame, cabinet.room.fair) == (frame + 10, True)


@pytest.mark.parametrize("title", PAGES)
def test_each_page_is_drawn_in_tiles_and_fits_its_frame(cabinet, title):
    cabinet.choose(title)
    page = cabinet.app.menu.page
    assert page.title == title
    for item in page.items:
        cabinet.draw()
        assert pixels.shades(0, 24, 8, 248) == pixels.shades(216, 24, 8, 248) == {palette.BLUE}
        assert palette.YELLOW in pixels.shades(30, page.item_y(page.items.index(item)), 80, 8)
        assert len(item.label) + len(item.value or "") + 3 * (item.value is not None) <= 22
        cabinet.tap("down")


def test_level_256_is_a_few_presses_away(cabinet):
    cabinet.tap("escape", "down", "down", "down", "left", "up", "up", "return")
    cabinet.until(lambda board: board.phase is Phase.PLAY)
    assert (cabinet.board.level, cabinet.board.in_game) == (256, True)


def test_presses_that_fall_in_one_slow_update_all_count_in_order(cabinet):
    for name in ("escape", "down", "down", "down", "left", "left", "up", "up", "return"):
        cabinet.press(name)
        cabinet.release(name)
    cabinet.until(lambda board: board.in_game, limit=50)
    assert cabinet.board.level == 255


def test_a_held_key_runs_through_the_levels(cabinet):
    cabinet.go_to("LEVEL")
    cabinet.press("right")
    cabinet.update(100)
    assert cabinet.app.settings.level > 15


def test_a_pad_starts_a_game_for_two(cabinet):
    cabinet.tap("pad back", "pad dpad down", "pad dpad down", "pad a")
    cabinet.until(lambda board: board.in_game)
    assert state_of(cabinet.board).two_players


def test_a_pointer_works_the_menu(cabinet):
    menu = cabinet.app.menu
    cabinet.play().click(100, 100)
    cabinet.click(100, menu.page.item_y(4) + 3)
    lives_y = menu.page.item_y(0) + 3
    cabinet.click(208, lives_y)
    assert cabinet.app.settings.lives == 5
    cabinet.click(186, lives_y)
    cabinet.click(186, lives_y)
    assert cabinet.app.settings.lives == 2
    cabinet.click(60, menu.page.item_y(len(menu.page.items) - 1))
    cabinet.click(60, menu.page.item_y(0))
    assert not menu.is_open


def test_a_change_of_settings_powers_on_afresh_and_the_recording_starts_again(
    open_cabinet, tmp_path
):
    cabinet = open_cabinet(record=tmp_path / "game.replay").play()
    cabinet.choose("SETTINGS", "DIFFICULTY")
    cabinet.close_menu()
    cabinet.update(49)
    cabinet.app.save()
    assert Replay.load(tmp_path / "game.replay") == Replay(Settings(difficulty="hard"), [(50, 0)])


def test_a_setting_changed_and_changed_back_spares_the_game(cabinet):
    board = cabinet.play().board
    cabinet.go_to("SETTINGS", "LIVES")
    cabinet.tap("right", "left")
    cabinet.close_menu()
    assert cabinet.board is board


def test_flags_override_the_stored_choices_for_one_run_only(open_cabinet):
    first = open_cabinet()
    first.choose("SETTINGS", "LIVES")
    first.app.save()
    flagged = open_cabinet(lives=1, level=9)
    assert flagged.board.settings == Settings(lives=1, level=9)
    flagged.choose("SETTINGS", "BONUS")
    flagged.app.save()
    assert open_cabinet().board.settings == Settings(lives=5, bonus=15000)


def test_factory_settings_undoes_them_all(open_cabinet):
    cabinet = open_cabinet(lives=1, level=9)
    cabinet.choose("SETTINGS", "MAZE")
    cabinet.choose("SETTINGS", "FACTORY SETTINGS")
    cabinet.close_menu()
    assert cabinet.board.settings == Settings()


def test_a_random_maze_is_played_and_is_still_there_after_a_restart(open_cabinet):
    cabinet = open_cabinet()
    cabinet.choose("SETTINGS", "MAZE")
    cabinet.close_menu()
    cabinet.play().update(120)
    cabinet.app.save()
    assert open_cabinet().board.settings.maze == cabinet.board.settings.maze != Settings().maze


def test_settings_that_differ_from_the_factorys_show_on_the_start_screen(open_cabinet):
    cabinet = open_cabinet(lives=5, bonus=None)
    cabinet.tap("5")
    cabinet.update(20)
    cabinet.draw()
    assert pixels.read(10, 11, 7)[1:] == (palette.PINK,)
    written = []
    cabinet.app.video.text = lambda x, y, words, *_, **__: written.append(words)
    cabinet.draw()
    assert written[2:] == ["LIVES 5", "BONUS NONE"]


def test_options_take_effect_at_once_and_after_a_restart(open_cabinet, monkeypatch):
    modes = []
    monkeypatch.setattr(pyxel, "screen_mode", modes.append)
    cabinet = open_cabinet()
    for label in ("FULLSCREEN", "PICTURE", "VOLUME"):
        cabinet.choose("OPTIONS", label)
    cabinet.tap(*["right"] * 5)
    cabinet.app.save()
    for each in (cabinet, open_cabinet()):
        assert (each.fullscreen, each.app.audio.volume) == (True, 10)
    assert modes == [0, 2, 2]


def pictures(cabinet, updates, *rectangle):
    seen = set()
    for _ in range(updates):
        cabinet.update()
        cabinet.draw()
        seen.add(pixels.area(*rectangle))
    return len(seen)


@pytest.mark.parametrize(("reduced", "looks"), [(False, 2), (True, 1)])
def test_reduced_flashing_steadies_the_energizers_and_the_cleared_maze(cabinet, reduced, looks):
    cabinet.app.set_option("reduced_flashing", reduced)
    cabinet.play()
    assert pictures(cabinet, 25, 8, 48, 8, 8) == looks
    cabinet.tap("n")
    cabinet.update()
    assert pictures(cabinet, 50, 0, 24, 64, 8) == looks


def test_ghost_marks_tell_the_ghosts_apart_without_colour(cabinet):
    def shapes():
        cabinet.draw()
        inky_and_clyde = (pixels.area(x - 7, 132, 16, 16) for x in (95, 127))
        return {bytes(map(bool, shape)) for shape in inky_and_clyde}

    cabinet.play()
    assert len(shapes()) == 1
    cabinet.choose("OPTIONS", "GHOST MARKS")
    cabinet.close_menu()
    assert len(shapes()) == 2


def test_quit_quits(cabinet):
    cabinet.choose("QUIT")
    assert cabinet.quit


@pytest.mark.parametrize("name", ["escape", "m", "f"])
def test_the_menu_mute_and_a_freeze_stop_all_sound_and_the_siren_comes_back(cabinet, name):
    cabinet.play().update(100)
    assert pyxel.play_pos(1) is not None
    cabinet.tap(name)
    cabinet.update(3)
    assert [pyxel.play_pos(channel) for channel in range(3)] == [None] * 3
    cabinet.tap(name)
    cabinet.update()
    assert cabinet.board.voices[1].sound == "siren-1"
    assert pyxel.play_pos(1) is not None
