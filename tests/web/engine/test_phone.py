"""The page under fingers, on the real engine. Expected values follow from docs/guide/web.md."""

import io
import json

import pytest
from PIL import Image, ImageChops, ImageStat

from cabinet import Replay
from cabinet.render import palette

STATE = "cabinet/cabinet.json"
STICK = "(way := current.session.practice.stick.direction) and way.name"
LEVEL = ".row:has(b:text-is('LEVEL'))"
SIZES = [(320, 454), (390, 664), (568, 260), (780, 280), (768, 1024)]
BOXES = """selector => [...document.querySelectorAll(selector)]
    .filter(element => element.checkVisibility())
    .map(element => element.getBoundingClientRect())"""
# Chromium under test never hides a tab, so the page is told that it has.
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SPEAKER = "pyxelContext.pyodide._module.SDL2.audioContext.state"


def choices(**chosen):
    return {STATE: json.dumps({"version": 1, "choices": chosen})}


def picture(tab):
    return Image.open(io.BytesIO(tab.page.screenshot(clip=tab.box("canvas")))).convert("RGB")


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
    assert phone.value(f"{STICK}, top()") == ["UP", "PlayScreen"], "a slant, a lift or a tap"

    for place, dx, way in (
        ("#mute", 16, "RIGHT"),
        ("#leave", -16, "LEFT"),
        ("#buttons", 16, "RIGHT"),
    ):
        x, y = phone.middle(place)
        phone.stroke((x, y), (x + dx, y))
        phone.until(f"({STICK}) == '{way}'")
    assert phone.value("top(), ui.saves.preferences.stored().get('muted', False)") == [
        "PlayScreen",
        False,
    ]


def test_a_picture_that_is_upside_down_is_steered_as_it_is_seen(phone):
    phone.restart(stored=choices(rotation=180))
    phone.start_game()
    phone.stroke((200, 200), (180, 200))
    phone.until("board().pacman.heading is Direction.RIGHT")
    top = picture(phone).crop((0, 0, 390, 25))
    assert (255, 255, 0) in (colour for _, colour in top.getcolors(9999)), "the spare lives"


def test_no_touch_scrolls_or_zooms_the_page_and_a_cancelled_one_does_nothing(phone):
    phone.stroke(phone.middle("#mute"), end="Cancel")
    phone.stroke(phone.middle("canvas"), end="Cancel")
    phone.stroke((200, 20), (200, 200), (200, 600))
    phone.touch("Start", (180, 300), (220, 300))
    phone.touch("Move", (60, 300), (340, 300))
    phone.touch("End")
    phone.frames(4)
    assert phone.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    assert phone.value("is_started(), ui.saves.preferences.stored().get('muted', False)") == [
        False,
        False,
    ]
    assert phone.page.locator(".down").count() == 0


def test_a_menus_rows_take_taps_holds_and_swipes(phone):
    phone.double_tap(phone.middle("#leave"))
    phone.settle()
    assert phone.value("top()") == "MenuScreen", "the second tap is not Back"
    x, y = phone.middle(f"{LEVEL} .arrow >> nth=0")
    phone.stroke((x - 120, y), (x - 100, y), (x - 60, y), (x + 40, y))
    phone.frames()
    assert phone.value("current.settings.level") == 2, "one step for one swipe"
    phone.stroke((x - 26, y))
    phone.frames()
    assert phone.value("current.settings.level") <= 2, "a near miss of the left arrow"
    phone.touch("Start", phone.middle(f"{LEVEL} .arrow >> nth=1"))
    phone.until("current.settings.level > 12")
    phone.touch("End")
    phone.frames(4)
    level = phone.value("current.settings.level")
    phone.stroke((x, y))
    phone.until(f"current.settings.level == {level - 1}")

    phone.resize(568, 260)
    phone.frames()
    phone.stroke((300, 230), (300, 190), (300, 120), (300, 60))
    phone.page.wait_for_function("document.getElementById('list').scrollTop > 50")
    assert phone.value("app.panel().title, current.settings.level") == ["CABINET", level - 1]


def test_a_new_player_plays_dies_rewinds_pauses_signs_and_plays_again(phone):
    phone.resize(320, 454)
    phone.restart("?lives=1")
    layouts = []

    def look():
        phone.settle()
        layouts.append(phone.page.evaluate(BOXES, "canvas, main nav button"))

    look()
    phone.start_game()
    look()
    phone.skip_until("board().dying")
    look()
    x, y = phone.middle("[data-action=JUMP_BACK]")
    phone.stroke((x, y), (x, y - 20))
    phone.frames()
    assert not phone.value("is_paused() or ui.stack.depth > 1"), "a flick from Rewind steers"
    phone.settle()
    phone.press("Rewind")
    assert "Your 70 points stand" in phone.page.inner_text("#lines")
    phone.choose("REWIND")
    look()
    frame = phone.value("board().frame")
    phone.touch("Start", (x, y))
    phone.until(f"board().frame < {frame - 200}")
    phone.touch("End")
    phone.frames()
    frame = phone.value("board().frame")
    phone.press("Menu")
    phone.press("Back")
    assert phone.value("is_paused(), board().frame") == [True, frame]
    phone.stroke((200, 200), (180, 200))
    phone.until(f"board().frame > {frame}")
    look()
    phone.double_tap(phone.middle("[data-action=PLAY_OR_PAUSE]"))
    look()
    assert phone.value("is_paused()"), "the second tap is not Go on"
    phone.press("Go on")
    phone.skip_until("top() == 'InitialsScreen'")
    phone.settle()
    assert_fits(phone, (320, 454), "#menu button, #always button")
    phone.choose("R", "2", "D", "OK")
    look()
    assert phone.value("[*ui.library.top_tens().values()][0][0].score") == [70, 1, "R2D"]
    phone.press("Play")
    phone.skip_until("playing()")
    look()
    assert all(layout == layouts[0] for layout in layouts)


def test_the_row_for_stepping_moves_no_other_button(phone):
    phone.start_game()
    for width, height in SIZES[:3]:
        phone.resize(width, height)
        rows = []
        for is_stepping in (False, True):
            phone.python(f"current.session.pause(for_stepping={is_stepping})")
            phone.frames()
            rows.append(phone.page.evaluate(BOXES, "#buttons button"))
        assert (len(rows[1]), rows[1][:6]) == (12, rows[0])
    phone.settle()
    frame = phone.value("board().frame")
    phone.touch("Start", phone.middle("[data-action=STEP_ON]"))
    phone.until(f"board().frame > {frame + 2}")
    phone.touch("End")


def test_a_linked_game_opens_once(phone):
    phone.start_game()
    phone.python("from cabinet.web import transfer")
    phone.restart("?lives=5" + phone.value("transfer.link(app, 'game')"))
    assert (phone.value("top()"), phone.page.url.rpartition("/")[2]) == ("WatchScreen", "?lives=5")


def test_my_games_downloads_a_game_for_mame_and_a_tap_on_a_switchs_label_sets_it(phone):
    phone.start_game()
    phone.skip_until("board().score == 70")
    phone.press("Menu")
    phone.choose("MY GAMES")
    phone.tap(".choice:has-text('LEVEL 1')")
    with phone.page.expect_download() as download:
        phone.choose("SAVE FOR MAME")
    assert len(Replay.load(download.value.path())) == phone.value("board().frame")
    phone.python("ui.stack.close_all()")
    phone.settle()
    phone.press("Menu")
    phone.choose("OPTIONS", "GHOST MARKS")
    assert phone.value("ui.preferences[options.GHOST_MARKS]")


def test_six_taps_reach_level_256_of_the_best_game(phone):
    phone.press("Menu")
    phone.choose("WATCH AND LEARN", "WATCH THE BEST GAME")
    phone.press("Level")
    phone.tap(f"{LEVEL} .arrow >> nth=0")
    phone.choose("GO TO LEVEL 256")
    phone.skip_until("ui.stack.top.seek is None")
    assert phone.value("ui.stack.top.timeline.board.level") == 256
    phone.stroke(phone.middle("#slider"))
    phone.until("0.49 < app.panel().slider < 0.51 and ui.stack.top.seek is None")


def distance(*pictures):
    small = (each.convert("RGB").resize((56, 72)) for each in pictures)
    return sum(ImageStat.Stat(ImageChops.difference(*small)).mean)


def assert_fits(tab, size, selector):
    boxes = tab.page.evaluate(BOXES, selector)
    assert len(boxes) > 3
    for place, box in enumerate(boxes):
        assert min(box["width"], box["height"]) >= 44
        assert -0.5 < box["left"] < box["right"] < size[0] + 0.5
        assert -0.5 < box["top"] < box["bottom"] < size[1] + 0.5
        for other in boxes[:place]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            assert min(across, down) < 0.5


def test_the_whole_picture_and_finger_sized_controls_fit_every_screen(phone):
    phone.start_game()
    phone.python(
        "app.watch(current.session.timeline.replay.copy()); ui.stack.top.playback.frozen = True"
    )
    phone.python("ui.stack.top.timeline.seek(10**6)")
    phone.frames()
    pixels = phone.value("[pyxel.pget(x, y) for y in range(288) for x in range(224)]")
    drawn = Image.frombytes("P", (224, 288), bytes(pixels))
    drawn.putpalette(b"".join(colour.to_bytes(3) for colour in palette.RGB))
    for size in SIZES:
        phone.resize(*size)
        phone.frames(3)
        assert_fits(phone, size, "canvas, main button, #slider")
        nudged = ImageChops.offset(drawn, 0, 2)
        assert distance(picture(phone), drawn) < distance(nudged, drawn), f"cropped at {size}"
    phone.press("Menu")
    for size in SIZES:
        phone.resize(*size)
        assert_fits(phone, (size[0], 9999), "#menu button")
        phone.page.evaluate("document.querySelector('dialog').showModal()")
        assert_fits(phone, size, "dialog button")
        phone.page.evaluate("document.querySelector('dialog').close()")


def test_hiding_the_tab_or_leaving_the_window_saves_and_pauses(phone):
    phone.start_game()
    phone.skip_until("board().score > 0")
    phone.page.evaluate(HIDE, True)
    frame, score = phone.value("board().frame, board().score")
    assert phone.value("start_app().ui.library.unfinished().score") == score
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
    assert phone.value("ui.notices.showing") == "BAD LINK: LIVES MUST BE 1, 2, 3 OR 5"
    assert "planted" not in phone.page.content()
    phone.skip_until("board().in_game and board().score >= 100")
    assert phone.value("board().settings.rules == Rules(ghosts=2, speed_up=True)")
    assert phone.value("ui.view.xray, board().settings.maze == Settings().maze") == ["all", False]
    assert phone.value("ui.preferences.settings() == Settings()"), (
        "a link's settings are not stored"
    )


@pytest.mark.parametrize("text", ['{"version": 1, "sco', "x" * 2000], ids=["cut", "not JSON"])
def test_damaged_storage_is_set_aside(phone, text):
    phone.restart(stored={STATE: text, f"{STATE}.damaged-1": "older"})
    assert phone.value("ui.notices.showing") == "A SAVE IS DAMAGED"
    assert phone.stored()["cabinet.json.damaged-2"] == text


def test_the_releases_score_and_last_game_are_taken_over(phone):
    game = "cabinet-replay 1\n4 -\n2 coin\n3 start1\n400 left\n"
    scores = {"lives 3, bonus 10000, normal": 4560}
    state = json.dumps({"version": 1, "choices": {}, "scores": scores})
    phone.restart(stored={STATE: state, "cabinet/last-game.replay": game})
    assert phone.value("ui.library.high_score('lives 3, bonus 10000, normal')") == 4560
    phone.stroke(phone.middle("canvas"))
    phone.until("is_paused()")
    assert phone.value("board().frame, board().score") == [409, 70]


@pytest.mark.parametrize("rows", [("LESSON: PINKY'S BUG",), ("PATTERN COACH", "PRACTISE")])
def test_a_lesson_and_the_coach_run_and_can_be_left(phone, rows):
    phone.press("Menu")
    phone.choose("WATCH AND LEARN", *rows)
    phone.python("began = app._frames")
    phone.skip_until("app._frames > began + 300")
    phone.frames()
    assert phone.value("top()") in ("LessonScreen", "CoachScreen")
    phone.press("Leave")
    assert phone.value("top()") == "MenuScreen"
