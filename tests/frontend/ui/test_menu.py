"""The menu and what it sets."""

import pytest

from cabinet import Phase, Replay, Rules, Settings
from cabinet.cli import main
from cabinet.frontend import options
from cabinet.frontend.input.actions import Choose
from cabinet.frontend.ui.screens.menu import MenuScreen
from cabinet.mazes import generate, load


@pytest.mark.parametrize("name", ["esc", "p", "pad back"])
def test_the_menu_pauses_the_game_until_resume_is_chosen(cabinet, name):
    frame = cabinet.play().tap(name).board.frame
    assert cabinet.update(100).board.frame == frame
    assert cabinet.tap(name).update(9).board.frame == frame
    assert cabinet.tap(name, "enter").update(9).board.frame == frame + 10
    assert cabinet.session.counts_for_high_score


PAGES = [
    (),
    ("MY GAMES",),
    ("MY GAMES", "TOP TEN"),
    ("PRACTICE",),
    ("WATCH AND LEARN",),
    ("SETTINGS",),
    ("SETTINGS", "EARLIER MAZES"),
    ("OPTIONS",),
    ("OPTIONS", "SCREEN"),
    ("OPTIONS", "CONTROLS"),
    *(("OPTIONS", "CONTROLS", group) for group in ("PLAYER 2", "GAME AND MENU", "PRACTICE")),
]


@pytest.mark.parametrize("labels", PAGES, ids=str)
def test_no_words_of_a_page_overlap_or_leave_the_screen(cabinet, labels):
    cabinet.current.choose("maze", longest_named_maze(cabinet))
    cabinet.play().update(100)
    cabinet.choose(*labels) if labels else cabinet.tap("esc")
    for label in cabinet.labels:
        words = [each for each in cabinet.move_to(label).draw().words if each[3]]
        assert label in [text for *_, text in words]
        assert all(x >= 8 and x + width <= 216 and not 265 < y < 272 for x, y, width, _ in words)
        for place, (x, y, width, _) in enumerate(words):
            for other_x, other_y, other_width, _ in words[:place]:
                assert abs(y - other_y) >= 6 or x + width <= other_x or other_x + other_width <= x


def longest_named_maze(cabinet):
    return cabinet.saves.dealt_mazes.add("corridors", 999_999)


def test_level_256_is_a_few_presses_away(cabinet):
    cabinet.tap("esc", "down", "down", "down", "left", "up", "up", "enter")
    cabinet.until(lambda board: board.phase is Phase.PLAY)
    assert (cabinet.board.level, cabinet.board.in_game) == (256, True)


def test_presses_that_fall_in_one_slow_update_all_count_in_order(cabinet):
    for name in ("esc", "down", "down", "down", "left", "left", "up", "up", "enter"):
        cabinet.press(name)
        cabinet.release(name)
    assert cabinet.until(lambda board: board.in_game, limit=50).board.level == 255


def test_a_held_key_runs_through_the_levels(cabinet):
    cabinet.go_to("LEVEL").press("right")
    assert cabinet.update(100).current.settings.level > 15


def test_a_pad_starts_a_game_for_two(cabinet):
    cabinet.tap("pad back", "pad d-pad down", "pad d-pad down", "pad a")
    assert cabinet.until(lambda board: board.in_game).board.players == 2


@pytest.mark.parametrize(("x", "level"), [(208, 2), (200, 2), (186, 256), (150, 256), (40, 1)])
def test_a_click_left_of_a_value_lowers_it_and_one_on_its_label_leaves_it(cabinet, x, level):
    cabinet.tap("esc")
    assert cabinet.click(x, cabinet.row_y("LEVEL")).current.settings.level == level


def test_a_sideways_swipe_changes_the_row_under_the_finger(cabinet):
    cabinet.choose("SETTINGS")
    cabinet.swipe("right", (100, cabinet.row_y("DIFFICULTY"))).swipe("right", (100, 5))
    assert cabinet.current.settings == Settings(difficulty="hard")


def test_a_pages_own_buttons_work_the_rows(cabinet):
    cabinet.tap("esc").touch(Choose(cabinet.labels.index("LEVEL"), -1)).touch(Choose(99))
    assert cabinet.app.panel().rows[cabinet.app.panel().cursor][:2] == ("LEVEL", "256")


def test_a_long_list_scrolls_to_every_row(cabinet):
    for _ in range(30):
        cabinet.add_game(Replay())
    cabinet.choose("MY GAMES")
    assert not cabinet.shows("BACK ") and len(cabinet.top.rows_shown(cabinet.top.page)) < 12
    for _ in range(4):
        cabinet.click(112, 250)
    assert cabinet.click(60, cabinet.row_y("BACK")).title == "CABINET"


def test_a_setting_changed_and_changed_back_asks_nothing(cabinet):
    session = cabinet.play().session
    cabinet.go_to("SETTINGS", "LIVES").tap("right", "left", "esc", "esc")
    assert cabinet.session is session and not isinstance(cabinet.top, MenuScreen)


def test_flags_override_the_stored_choices_for_one_run_only(open_cabinet):
    open_cabinet().choose("SETTINGS", "LIVES").update(60)
    flagged = open_cabinet(lives=1, level=9)
    assert flagged.board.settings == Settings(lives=1, level=9)
    flagged.choose("SETTINGS", "BONUS").update(60)
    assert open_cabinet().board.settings == Settings(lives=5, bonus=15000)


def test_factory_settings_undoes_them_all(open_cabinet):
    cabinet = open_cabinet(lives=1, level=9, rules=Rules(ghosts=1))
    cabinet.choose("SETTINGS", "MAZE").answer("SPEED-UP CHIP").answer("FACTORY SETTINGS")
    assert cabinet.close_menu().board.settings == Settings()


def test_the_speed_up_chip_is_stored_and_shown(open_cabinet):
    open_cabinet().choose("SETTINGS", "SPEED-UP CHIP").update(60)
    cabinet = open_cabinet().update(5)
    assert cabinet.shows("SPEED-UP CHIP") and cabinet.play().shows("SPEED-UP CHIP")
    assert cabinet.board.settings.rules == Rules(speed_up=True)


def test_a_game_by_other_rules_says_so(open_cabinet):
    cabinet = open_cabinet(rules=Rules(ghost_speed=80), lives=5).update(5)
    assert cabinet.shows("LIVES 5, RULES CHANGED: GHOST SPEED 80")
    assert cabinet.play().texts() == ["RULES CHANGED"]


def test_a_dealt_maze_can_be_made_again_from_what_the_screen_shows(open_cabinet, tmp_path):
    cabinet = open_cabinet().choose("SETTINGS", "MAZE")
    style, seed = cabinet.app.panel().rows[cabinet.app.panel().cursor].value.lower().split()
    assert cabinet.shows(f"cabinet play --maze {style}-{seed}")
    assert main(["maze", "new", "--style", style, "--seed", seed, "-o", str(tmp_path / "m")]) == 0
    assert load(tmp_path / "m") == cabinet.update(60).current.settings.maze
    again = open_cabinet(is_page=True).update(5)
    assert again.shows(f"MAZE {style.upper()} {seed}")
    assert again.go_to("SETTINGS", "MAZE").shows(f"?maze={seed}&style={style}")


def test_left_always_brings_back_the_arcades_maze(cabinet):
    cabinet.go_to("SETTINGS", "MAZE")
    assert cabinet.tap("left").current.settings == Settings()
    assert cabinet.tap("right", "right", "left").current.settings == Settings()


def test_an_earlier_maze_comes_back_with_its_high_score(cabinet):
    cabinet.current.choose("maze", longest_named_maze(cabinet))
    score = cabinet.close_menu().play().update(200).board.score
    cabinet.choose("SETTINGS", "MAZE").answer("EARLIER MAZES").move_to("CORRIDORS 999999")
    assert cabinet.shows(f"HIGH SCORE {score}")
    assert cabinet.tap("enter").current.settings.maze == generate(999_999, "corridors")


def test_a_notice_is_whole_and_leaves_the_line_of_settings_in_view(open_cabinet):
    cabinet = open_cabinet(lives=5)
    cabinet.ui.notices.warn(words := "STYLE MUST BE CLASSIC, CORRIDORS, JUNCTIONS OR TUNNELS " * 2)
    assert cabinet.update(5).shows(words.strip())
    assert [y for _, y, _, text in cabinet.draw().words if "STYLE" in text or "LIVES" in text] == [
        260,
        25,
        32,
    ]


@pytest.mark.parametrize(("reduced", "looks"), [(False, 2), (True, 1)])
def test_reduced_flashing_steadies_the_energizers_and_the_cleared_maze(cabinet, reduced, looks):
    def colours(updates, cell):
        return {cabinet.update().draw().shown.colours[cell] for _ in range(updates)}

    cabinet.preferences[options.REDUCED_FLASHING] = reduced
    cabinet.play()
    assert len(colours(25, 28 * 6 + 1)) == looks
    cabinet.agree("n").update()
    assert len(colours(50, 28 * 3)) == looks


def test_the_prompt_stands_a_line_clear_of_the_roll_call(cabinet):
    _, y, _, prompt = cabinet.update(5).draw().words[0]
    assert (prompt, y >= 8 * 27 + 8) == ("PRESS ENTER TO PLAY", True)  # 50 PTS is in row 26.


def test_quit_quits(cabinet):
    assert cabinet.choose("QUIT").has_quit


@pytest.mark.parametrize("name", ["esc", "m", "f"])
def test_the_menu_mute_and_a_freeze_stop_all_sound(cabinet, name):
    assert cabinet.play().tap(name).app.sounding is None
    assert cabinet.tap(name, "up").app.sounding is cabinet.board


def test_a_maze_that_a_flag_names_is_named_on_the_screen(open_cabinet, monkeypatch):
    launches = []
    monkeypatch.setattr(
        "cabinet.host.window.play", lambda launch, *_, **__: launches.append(launch)
    )
    assert main(["play", "--maze", "tunnels-482113"]) == 0
    cabinet = open_cabinet(launch=launches[0], maze=launches[0].adjust(Settings()).maze)
    assert cabinet.update(5).shows("MAZE TUNNELS 482113")
    assert cabinet.choose("MY GAMES", "TOP TEN").shows("MAZE TUNNELS 482113")
