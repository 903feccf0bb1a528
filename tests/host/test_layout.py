"""The layout of any panel, with the sides and without, as docs/internals/window.md gives it."""

from itertools import combinations

import pytest
import pyxel
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from cabinet.frontend.ui import panel as parts
from cabinet.frontend.ui.panel import Button, Figure, Panel, Sides, Slider, Text
from cabinet.host import lettering, rows
from cabinet.host.lettering import text_width, wrap
from cabinet.render import palette
from cabinet.render.pixels import frame_pixels
from tests.host_rig import host_rigs

BOARD = (144, 0, 368, 288)
WORD = st.sampled_from(["a", "of", "Pac-Man", "12,340", "Practise", "Ångström", "Жук", "energizer"])


def phrases(most, least=0):
    return st.lists(WORD, min_size=least, max_size=most).map(" ".join)


def tuples(each, most, least=0):
    return st.lists(each, min_size=least, max_size=most).map(tuple)


def builds(kind, *fields, **named):
    """`st.builds` would also make up the fields that have defaults."""
    return st.builds(lambda *given, **others: kind(*given, **others), *fields, **named)


SHARE = st.floats(0, 1)
BLOCKS = st.one_of(
    builds(Text, phrases(30), icon=st.sampled_from([None, ("cherry", 0x14)])),
    builds(parts.Heading, phrases(4)),
    builds(Figure, phrases(3), WORD),
    builds(parts.Meter, phrases(5), SHARE),
    builds(parts.Plot, phrases(3), tuples(SHARE, 200), SHARE, WORD, WORD, WORD),
    st.integers(1, 5).flatmap(
        lambda n: builds(parts.Table, tuples(tuples(phrases(2), n, n), 12), tuples(WORD, n, n))
    ),
)
BUTTONS = builds(
    Button,
    phrases(3, 1),
    st.sampled_from(["", "X", "Enter"]),
    st.none() | phrases(2, 1),
    phrases(4),
    phrases(10),
    phrases(1),
)


@st.composite
def panels(draw):
    buttons = draw(tuples(BUTTONS, 20))
    return Panel(
        draw(phrases(3)),
        draw(tuples(BLOCKS, 6)),
        draw(st.none() | builds(Sides, tuples(BLOCKS, 2), tuples(BLOCKS, 2))),
        draw(st.none() | builds(Slider, SHARE, phrases(3), tuples(SHARE, 5))),
        draw(st.booleans()),
        buttons=buttons,
        cursor=draw(st.integers(0, len(buttons) - 1)) if buttons else None,
        back=len(buttons) - 1 if buttons else None,
        notices=draw(tuples(phrases(12, 1), 2)),
    )


@pytest.fixture
def open_rig(video):
    with host_rigs() as make:
        yield make


@pytest.fixture
def show(open_rig, cabinet):
    def show(panel, has_room=True):
        cabinet.app.panel = lambda: panel
        return open_rig(cabinet, has_room=has_room)

    return show


@pytest.fixture
def cut_off(monkeypatch):
    """The words that are written past the edge of their image."""
    found = []

    def write(image, x, y, text, shade):
        if text and (x < 0 or x + text_width(text) > image.width or y + 9 > image.height):
            found.append(text)
        lettering.write(image, x, y, text, shade)

    monkeypatch.setattr(rows, "write", write)
    return found


LONG = "When an energizer is eaten, every ghost turns back, and for a while it is blue. " * 2
FULL = Panel(
    "A title that is too long to be large",
    (Text(LONG), Text(LONG, icon=("cherry", 0x14)), parts.Table((("1", LONG, "12,340"),) * 3)),
    buttons=(Button(LONG[:40], "Enter", detail=LONG[:40]), Button("Maze", value=LONG[:30])) * 5,
    cursor=9,
    notices=(LONG[:80],),
)


@pytest.mark.slow
@example(panel=FULL, has_room=True)
@example(panel=FULL, has_room=False)
@settings(
    max_examples=40,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(panel=panels(), has_room=st.booleans())
def test_every_row_of_any_panel_comes_into_view_whole(show, cut_off, panel, has_room):
    host = show(panel, has_room).host
    assert panel.cursor is None or panel.cursor in [spot.patch.control for spot in host.spots]
    for one, other in combinations(host.cards, 2):
        assert not one.covers(other.x, other.y) and not other.covers(one.x, one.y)
    for card in host.cards:
        assert card.y >= 0 and card.y + card.height <= 288
        assert not has_room or panel.is_wide or not 144 - card.width < card.x < 368
    has_cursor = panel.cursor is not None
    unseen = {
        id(row[0].image): card
        for card in host.cards
        for row in card.rows
        if card.name != "buttons" or not has_cursor
    }
    for _ in range(len(unseen)):
        for x, y, (image, *_) in host.spots:
            if (card := unseen.get(id(image))) and card.covers(x, y + image.height - 1):
                del unseen[id(image)]
        for scroller in host._scrollers.values():
            scroller.frames_unused = 10_000
            scroller.update()
        host.draw()
    assert (unseen, cut_off) == ({}, [])


@pytest.mark.slow
@given(st.text("aiMW1,é Ж\t\n", max_size=60), st.integers(20, 200))
def test_wrapping_keeps_every_character_within_the_width_and_breaks_no_word_that_fits(
    video, text, width
):
    lines = wrap(text, width)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(text_width(line) <= width for line in lines)
    assert {w for w in text.split() if text_width(w) <= width} <= set(" ".join(lines).split())


def test_a_character_that_the_font_lacks_is_a_box(video):
    assert text_width("Ж") == text_width("\udcff") == text_width("\0") == text_width("\ufffd") > 0


@pytest.mark.parametrize("has_room", [True, False])
def test_a_long_list_follows_the_cursor_and_keeps_back_in_view(open_rig, cabinet, has_room):
    rig = open_rig(cabinet.choose("Settings"), has_room=has_room)
    for key in ["down"] * len(cabinet.labels) + ["up"] * len(cabinet.labels):
        assert rig.spot(cabinet.tap(key).labels[cabinet.panel.cursor]) and rig.spot("Back")


def test_words_that_are_too_long_turn_their_own_pages_at_reading_speed(show):
    rig = show(Panel(words=(Text("one two three four five six seven " * 4),)), has_room=False)
    first = rig.image().crop((0, 0, 224, 24))
    assert rig.run(180).image().crop((0, 0, 224, 24)) == first
    assert rig.run(120).image().crop((0, 0, 224, 24)) != first


def test_a_new_instruction_is_shown_at_once_whatever_page_was_on_show(show):
    def told(cue):
        return Panel("Coach", (Text(cue), *(Text(f"Note {n}") for n in range(6))))

    expected = show(told("Hold left"), has_room=False).image()
    rig = show(told("Hold up"), has_room=False).run(300)
    rig.cabinet.app.panel = lambda: told("Hold left")
    assert rig.image().crop((0, 0, 224, 24)) == expected.crop((0, 0, 224, 24))


@pytest.mark.parametrize(
    ("code", "buttons", "turns"),
    [(pyxel.KEY_PAGEDOWN, 2, True), (pyxel.KEY_DOWN, 2, False), (pyxel.KEY_DOWN, 1, True)],
)
def test_keys_that_move_no_cursor_turn_the_pages_of_a_long_table(show, code, buttons, turns):
    table = parts.Table(tuple((str(level), "12,600") for level in range(256)))
    rig = show(Panel(words=(table,), is_wide=True, buttons=(Button("Back"),) * buttons, cursor=0))
    first = rig.image()
    for is_down in (True, False):
        pyxel.set_btn(code, is_down)
    assert (rig.flip().image() != first) == turns


def test_in_a_game_the_board_is_the_arcades_picture_and_the_sides_keep_still(open_rig, cabinet):
    rig = open_rig(cabinet.play())
    before = rig.image()
    after = rig.run(200).image()
    assert cabinet.board.score
    assert after.crop(BOARD).tobytes() == frame_pixels(cabinet.draw().shown)
    for image in (before, after):
        image.paste(0, BOARD)
    assert before == after


def test_with_no_room_a_game_for_two_keeps_its_scores_maze_and_lives(open_rig, cabinet):
    rig = open_rig(cabinet.tap("2").until(lambda board: board.steerable), has_room=False)
    shown, picture = rig.image().tobytes(), frame_pixels(cabinet.draw().shown)
    rows_changed = {n // 224 for n, pixel in enumerate(shown) if pixel != picture[n]}
    assert rows_changed and rows_changed <= set(range(15, 25))


def test_with_no_room_practice_keeps_its_words_off_the_maze(open_rig, cabinet):
    cabinet.ui.opener("practice at a level", 1)()
    rig = open_rig(cabinet.tap("x"), has_room=False)
    assert [(card.y, card.height) for card in rig.host.cards] == [(0, 24), (272, 16)]


@pytest.mark.parametrize(("key", "frames"), [("left", 0), ("up", 200)])
def test_with_no_room_a_menu_leaves_pacman_in_view(open_rig, cabinet, key, frames):
    cabinet.play().update(60).press(key)
    rig = open_rig(cabinet.update(frames).tap("esc"), has_room=False)
    pacman = cabinet.arcade.board.pacman
    assert (pacman.y > 144) == (key == "left")
    assert not any(card.covers(150, pacman.y) for card in rig.host.cards)


def test_a_record_has_one_shower_of_confetti(show):
    rig = show(Panel(words=(Figure("A new record!", "1,000", is_record=True),)))
    rig.cabinet.app.draw = lambda canvas: None

    def has_confetti(frames):
        for _ in range(frames):
            rig.host.draw()
        return palette.GREEN in rig.image().tobytes()

    assert (has_confetti(100), has_confetti(400)) == (True, False)
