"""The page under fingers, on the real engine. Expected values follow from docs/reference/web.md."""

import io
import json

import pytest
from PIL import Image, ImageChops, ImageStat

from cabinet import Replay
from cabinet.render import palette
from tests.web.tab import row

STATE = "cabinet/cabinet.json"
STICK = "(way := ui.arcade.stick.direction) and way.name"
SIZES = [(320, 454), (390, 664), (568, 260), (768, 1024)]
# Chromium under test never hides a tab, so the page is told that it has.
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SPEAKER = "pyxelContext.pyodide._module.SDL2.audioContext.state"


def choices(**chosen):
    return {STATE: json.dumps({"version": 1, "choices": chosen})}


def picture(tab):
    return Image.open(io.BytesIO(tab.page.screenshot(clip=tab.box("#canvas")))).convert("RGB")


def test_a_swipe_is_taken_while_the_finger_moves_and_holds_until_the_next(phone):
    phone.start_game()
    phone.stroke((200, 200), (220, 203), end=None)
    phone.until("board().pacman.heading is Direction.RIGHT")
    phone.touch("Move", (222, 170))
    phone.until(f"({STICK}) == 'UP'")
    phone.touch("Move", (242, 152))
    phone.touch("End")
    phone.stroke((200, 300), (204, 303))
    phone.frames(4)
    assert phone.value(f"{STICK}, is_paused()") == ["UP", False], "a slant, a lift or a tap"

    for place, dx, way in ((row("Pause"), 16, "RIGHT"), ("#left", -16, "LEFT")):
        x, y = phone.middle(place)
        phone.stroke((x, y), (x + dx, y))
        phone.until(f"({STICK}) == '{way}'")
    phone.frames()
    assert not phone.value("is_paused()")


def test_a_picture_that_is_upside_down_is_steered_as_it_is_seen(phone):
    phone.restart(stored=choices(rotation=180))
    phone.start_game()
    phone.stroke((200, 200), (180, 200))
    phone.until("board().pacman.heading is Direction.RIGHT")
    top = picture(phone).crop((0, 0, 390, 25))
    assert (255, 255, 0) in (colour for _, colour in top.getcolors(9999)), "the spare lives"


def test_no_touch_scrolls_or_zooms_the_page_and_a_cancelled_one_does_nothing(phone):
    phone.stroke(phone.middle(row("Menu")), end="Cancel")
    phone.stroke(phone.middle("#glass"), end="Cancel")
    phone.stroke((200, 20), (200, 200), (200, 600))
    phone.touch("Start", (180, 300), (220, 300))
    phone.touch("Move", (60, 300), (340, 300))
    phone.touch("End")
    phone.frames(4)
    assert phone.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert phone.value("top(), app.panel().cursor") == ["TitleScreen", 0]
    assert phone.page.locator(".down").count() == 0


def test_a_menus_rows_take_taps_holds_and_swipes(phone):
    level, less, more = "ui.arcade.settings.level", ".arrow >> nth=0", ".arrow >> nth=1"
    phone.double_tap(phone.middle(row("Menu")))
    phone.settle()
    assert phone.value("app.panel().title") == "Menu", "the second tap presses nothing"
    phone.press("Settings")
    x, y = phone.middle(f"{row('First level')} {less}")
    phone.stroke((x - 120, y), (x - 100, y), (x - 60, y), (x + 40, y))
    phone.frames()
    assert phone.value(level) == 2, "one step for one swipe"
    phone.stroke((x - 26, y))
    phone.frames()
    assert phone.value(level) <= 2, "a near miss of the left arrow"
    phone.touch("Start", phone.middle(f"{row('First level')} {more}"))
    phone.until(f"{level} > 8")
    phone.touch("End")
    phone.frames(4)
    reached = phone.value(level)
    phone.stroke((x, y))
    phone.until(f"{level} == {reached - 1}")

    phone.stroke((200, 500), (200, 460), (200, 300), (200, 200))
    phone.page.wait_for_function("document.getElementById('buttons').scrollTop > 50")
    phone.frames()
    assert phone.value(f"app.panel().title, {level}") == ["Settings", reached - 1]


def test_five_games_in_a_row_take_one_tap_each(phone):
    phone.restart("?lives=1&level=21")
    for label in ("Play", *["Play again"] * 4):
        phone.press(label)
        assert phone.value("is_started()")
        assert phone.page.locator("button:visible").all_inner_texts() == ["Pause"]
        phone.lose()
    assert phone.value("len(ui.library.games())") == 5


def test_a_new_player_pauses_signs_and_practises(phone):
    phone.resize(320, 454)
    phone.restart("?lives=1")
    phone.start_game()
    phone.settle()
    phone.double_tap(phone.middle(row("Pause")))
    phone.settle()
    assert phone.value("is_paused()"), "the second tap presses nothing"
    phone.stroke((200, 200), (180, 200))
    phone.until("not is_paused()")
    phone.lose()
    phone.press("Change name", "R", "2", "D", "OK")
    assert "R2D" in phone.page.inner_text(row("Change name"))

    phone.press("Practise")
    frame = phone.value("shown().frame")
    phone.touch("Start", phone.middle(row("Back 3 s")))
    phone.until(f"shown().frame < {frame - 200}")
    phone.touch("End")
    phone.stroke(phone.middle("#slider"))
    phone.until("0.45 < app.panel().slider.position < 0.55")


def test_the_browsers_back_pauses_and_then_goes_back_a_screen_at_a_time(phone):
    def back(then):
        phone.page.evaluate("history.back()")
        phone.until(then)

    phone.start_game()
    phone.frames()
    back("is_paused()")
    phone.settle()
    phone.press("Menu", "Settings")
    entries = phone.page.evaluate("history.length")
    back("app.panel().title == 'Menu'")
    back("is_paused()")
    back("top() == 'TitleScreen'")
    assert phone.page.evaluate("[history.length, history.state.depth]") == [entries, 0]

    phone.settle()
    phone.press("Menu", "Settings", "Back")
    assert phone.value("app.panel().title") == "Menu", "the page's own step back is no press"
    phone.press("Back")
    phone.page.wait_for_function("history.state.depth === 0")


def test_turning_the_phone_pauses(phone):
    phone.start_game()
    phone.resize(390, 600)
    assert not phone.value("is_paused()"), "the browser's bars come and go"
    phone.resize(664, 390)
    assert phone.value("is_paused()")


def test_a_linked_game_opens_once_and_a_second_takes_its_place(phone):
    phone.start_game()
    phone.python("from cabinet.web import transfer")
    fragment = phone.value("transfer.link(app, 'game')")
    phone.restart("?lives=5" + fragment)
    for _ in range(2):
        assert phone.value("top(), ui.stack.depth") == ["PracticeScreen", 2]
        assert phone.page.evaluate("location.search + location.hash") == "?lives=5"
        phone.python("before = ui.stack.top")
        phone.page.evaluate("hash => void (location.hash = hash)", fragment)
        phone.until("ui.stack.top is not before")


def test_my_games_downloads_a_game_for_mame(phone):
    phone.start_game()
    phone.skip_until("board().score == 70")
    phone.settle()
    phone.press("Pause", "Menu", "My games", "70 points, level 1")
    with phone.page.expect_download() as download:
        phone.press("Save for MAME")
    assert len(Replay.load(download.value.path())) == phone.value("board().frame")


def distance(*pictures):
    small = (each.convert("RGB").resize((56, 72)) for each in pictures)
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean)


def test_the_whole_picture_and_the_dialog_fit_every_screen(phone):
    phone.start_game()
    phone.python("app.pause()")
    phone.frames()
    pixels = phone.value("[pyxel.pget(x, y) for y in range(288) for x in range(224)]")
    drawn = Image.frombytes("P", (224, 288), bytes(pixels))
    drawn.putpalette(b"".join(colour.to_bytes(3) for colour in palette.RGB))
    for width, height in SIZES:
        phone.resize(width, height)
        phone.frames(3)
        nudged = ImageChops.offset(drawn, 0, 2)
        assert distance(picture(phone), drawn) < distance(nudged, drawn), f"cropped at {width}"
        phone.page.evaluate("cabinetPage.share()")
        for button in phone.page.locator("dialog button").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= width - box["width"]
            assert 0 <= box["y"] <= height - box["height"]
        phone.page.evaluate("document.querySelector('dialog').close()")


def test_hiding_the_tab_or_leaving_the_window_saves_and_pauses(phone):
    phone.start_game()
    phone.skip_until("board().score > 0")
    phone.page.evaluate(HIDE, True)
    frame, score = phone.value("board().frame, board().score")
    assert phone.value("start_app().ui.library.unfinished().points") == score
    phone.page.wait_for_function(f"{SPEAKER} === 'suspended'")
    phone.page.evaluate(HIDE, False)
    phone.page.wait_for_function(f"{SPEAKER} === 'running'")
    phone.frames(5)
    assert phone.value("board().frame, is_paused()") == [frame, True]
    phone.stroke((200, 200), (220, 200))
    phone.until(f"board().frame > {frame}")
    phone.page.evaluate("dispatchEvent(new Event('blur'))")
    assert phone.value("is_paused()")


def test_a_link_can_show_the_autopilot_in_another_maze_by_other_rules(phone):
    phone.restart("?autopilot=1&xray=1&maze=7&speed_up=1&ghosts=2&lives=<img id=planted src=x>")
    assert "lives must be 1, 2, 3 or 5" in phone.page.inner_text("#notices")
    assert "planted" not in phone.page.content()
    phone.skip_until("shown().in_game and shown().score >= 100")
    assert phone.value("shown().settings.rules == Rules(ghosts=2, speed_up=True)")
    assert phone.value("ui.stack.top.xray, shown().settings.maze == Settings().maze") == [
        "all",
        False,
    ]
    assert phone.value("ui.preferences.settings() == Settings()"), "it is for this visit only"


def test_a_notice_waits_on_the_title_until_someone_has_come(phone):
    phone.restart("?rotation=90")
    phone.skip_until("board().frame > 900")
    phone.frames()
    assert "rotation must be 0 or 180" in phone.page.inner_text("#notices")
    x, y = phone.middle("#notices")
    assert phone.page.evaluate(f"document.elementFromPoint({x}, {y}).closest('#notices') !== null")


def test_damaged_storage_is_told_of(phone):
    phone.restart(stored={STATE: '{"version": 1, "sco'})
    assert "damaged" in phone.page.inner_text("#notices").lower()


def test_the_first_releases_score_and_last_game_are_taken_over(phone):
    game = "cabinet-replay 1\n4 -\n2 coin\n3 start1\n400 left\n"
    scores = {"lives 3, bonus 10000, normal": 4560}
    state = json.dumps({"version": 1, "choices": {}, "scores": scores})
    phone.restart(stored={STATE: state, "cabinet/last-game.replay": game})
    assert "4,560" in phone.page.text_content("#right-side")
    assert [409, 70] in phone.value("[[game.frames, game.score] for game in ui.library.games()]")


@pytest.mark.parametrize(
    "path",
    [
        ("Daily puzzle",),
        ("Menu", "Learn", "Cutting corners"),
        ("Menu", "Learn", "Pattern coach", "Level 1", "Practise"),
        ("Menu", "Learn", "The best game"),
    ],
    ids=lambda path: path[-1],
)
def test_each_feature_loads_from_the_app_when_it_is_opened(phone, path):
    for label in path:
        phone.press(label)
        phone.skip_until("top() != 'WaitingScreen'")
        phone.settle()
    phone.stroke((200, 200), (160, 200))
    phone.frames(3)
    assert phone.value("ui.stack.depth, ui.stack.top.is_menu") == [len(path) + 1, False]
