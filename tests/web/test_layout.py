"""The page's layout of every panel, in Chromium. Expected values follow docs/internals/web.md."""

import io

import pytest
from PIL import Image, ImageDraw, ImageFont

from cabinet.art.font import HEIGHT, glyphs
from cabinet.frontend.input.actions import Device
from cabinet.frontend.ui import panel as blocks
from cabinet.frontend.ui.panel import Button, Panel, Slider, Text
from cabinet.web.font import truetype
from tests.rig import strings_in
from tests.web.screens import PanelTab, every_screen, panel_on
from tests.web.tab import PHONE

DEVICES = {
    "small phone": PHONE | {"viewport": {"width": 320, "height": 568}},
    "phone on its side": PHONE | {"viewport": {"width": 844, "height": 390}},
    "small phone on its side": PHONE | {"viewport": {"width": 568, "height": 280}},
    "half a desktop": {"viewport": {"width": 900, "height": 1000}},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
FAULTS = """() => {
    const faults = [], box = (element) => element.getBoundingClientRect();
    const isInView = ({ left, right, top, bottom }) =>
        left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
    const texts = document.createTreeWalker(document.getElementById("panel"), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const element = text.parentElement;
        if (!text.data.trim() || !element.checkVisibility()) continue;
        const frame = box(element.closest("table, .row, .card, section"));
        for (const { 0: word, index } of text.data.matchAll(/[^\\s\\-\\u2013\\u2014/]+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const { left, right } = box(range);
            if (parseFloat(getComputedStyle(element).fontSize) < 14) faults.push(`small: ${word}`);
            if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
            if (left < frame.left + 2 || right > frame.right - 2) faults.push(`touches: ${word}`);
        }
    }
    const least = document.body.matches(".touch") ? 43.9 : 24;
    for (const button of document.querySelectorAll("#panel button")) {
        if (!button.checkVisibility() || button.matches(".valued .choice")) continue;
        const { width, height } = box(button), mayScroll = button.closest(".overflows");
        if (Math.min(width, height) < least) faults.push(`hard to hit: ${button.ariaLabel}`);
        if (!mayScroll && !isInView(box(button))) faults.push(`out of view: ${button.ariaLabel}`);
    }
    for (const element of document.querySelectorAll("#notices p, .back, .cursor, #reading"))
        if (!isInView(box(element))) faults.push(`out of view: ${element.innerText}`);
    for (const list of document.querySelectorAll(".scrolls")) {
        const mayBeWide = list.matches(".overflows:has(table)");
        if (list.scrollWidth > list.clientWidth + 1 && !mayBeWide) faults.push(`wide: ${list.id}`);
        if (list.clientHeight < Math.min(list.scrollHeight - 2, 60)) faults.push(`low: ${list.id}`);
    }
    return faults;
}"""
BOARD = "document.getElementById('frame').getBoundingClientRect().toJSON()"


@pytest.fixture(scope="module")
def panels(tmp_path_factory):
    """By each screen's name, its panel for keys and its panel for touch."""
    return {
        name: [panel_on(device, cabinet) for device in (Device.KEYS, Device.TOUCH)]
        for name, cabinet in every_screen(tmp_path_factory.mktemp("home"))
    }


@pytest.fixture(scope="module")
def tabs(browser, dist):
    return {name: PanelTab(browser, dist, device) for name, device in DEVICES.items()}


@pytest.mark.parametrize("device", DEVICES)
def test_every_screen_can_be_read_and_pressed(panels, tabs, device):
    tab, faults = tabs[device], {}
    assert len(panels) > 20
    for name, both in panels.items():
        tab.show(both[tab.is_touch])
        if found := tab.page.evaluate(FAULTS):
            faults[name] = found
    assert (faults, tab.errors) == ({}, [])


@pytest.mark.parametrize("device", DEVICES)
def test_the_board_keeps_its_place_from_the_title_through_a_game(panels, tabs, device):
    tab, places = tabs[device], []
    is_upright = device in ("small phone", "half a desktop")
    for name in ("title", "game", "pause", *(() if is_upright else ("result", "X-ray"))):
        tab.show(panels[name][tab.is_touch])
        places.append(tab.page.evaluate(BOARD))
    assert all(place == places[0] for place in places)
    assert is_upright or places[0]["height"] == DEVICES[device]["viewport"]["height"]
    assert not is_upright or places[0]["height"] > 320 * 288 / 224 - 1, "as wide as a phone"


def test_words_that_come_and_go_move_the_board_only_once(tabs):
    tab, heights = tabs["small phone"], []
    for lines in (1, 7, 1, 7):
        tab.show(Panel(words=(Text("Turn left."),) * lines), is_new=not heights)
        heights.append(tab.page.evaluate(BOARD)["height"])
    assert heights[0] > heights[1] == heights[2] == heights[3]


def test_every_block_is_real_text_and_no_text_is_markup(tabs):
    words = (
        Text("<img id=planted src=x>", icon=None),
        blocks.Heading("<b>heading"),
        blocks.Figure("label", "1,230", is_record=True),
        blocks.Table((("1", "<i>"),), ("place", "name"), (0,)),
        blocks.Meter("meter", 0.5),
        blocks.Plot("plot", (1, 3, 2), 3, "top", "first", "last", 1, (1, 2, 2)),
        blocks.Letters("AB ", 2),
    )
    assert {type(block) for block in words} == set(blocks.Block.__args__)
    buttons = (Button("<u>", "Esc", "value", "detail"),)
    panel = Panel("<s>", words, slider=Slider(0.5, "0:13"), buttons=buttons, notices=("<q>",))
    tab = tabs["desktop"]
    tab.show(panel)
    shown = tab.page.inner_text("#panel").replace("\n", "")
    assert [each for each in strings_in(panel) if each.strip() not in shown] == []
    assert tab.page.locator("#planted, #panel :is(u, s, q)").count() == 0
    assert (
        tab.page.get_by_role("img", name="1, 3, 2").locator(".marked").bounding_box()["height"] > 40
    )
    assert tab.page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]


def test_a_screen_reader_is_given_each_row_with_its_value_and_can_press_it(panels, tabs):
    tab = tabs["small phone"]
    settings = panels["Menu > Settings"][True]
    tab.show(settings)
    rows = tab.page.get_by_role("group", name="Settings")
    assert rows.get_by_role("button", name="Lives, 3").count() == 1
    tab.page.evaluate("cabinetPage.takeEvents()")
    rows.get_by_role("button", name="Lives: previous").evaluate("button => button.click()")
    lives = [button.label for button in settings.buttons].index("Lives")
    assert tab.page.evaluate("JSON.parse(cabinetPage.takeEvents())") == [["choose", lives, -1]]


@pytest.mark.slow
def test_the_web_font_has_the_pixels_of_the_windows():
    """FreeType draws it, large, so that its hinting moves no pixel."""
    font = ImageFont.truetype(io.BytesIO(truetype()), 100, layout_engine=ImageFont.Layout.BASIC)
    for character, glyph in glyphs().items():
        image = Image.new("L", (10 * glyph.width, 10 * HEIGHT))
        ImageDraw.Draw(image).text((0, 0), character, 255, font)
        drawn = "".join("#" if level > 127 else "." for level in image.reduce(10).tobytes())
        assert drawn == "".join(glyph.rows), character
        assert font.getlength(character) == pytest.approx(10 * (glyph.width + 1), abs=2)
