"""The text sources, and the file built from them. Codes and sizes are the arcade board's."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from cabinet.art import font
from cabinet.art.picture import ArtError, Drawing, read_pictures
from cabinet.art.sheets import SOURCES, banks, sprites, tiles
from cabinet.board import captions
from cabinet.render import atlas
from cabinet.render.resources import Resources, default_resources

ROOT = Path(__file__).parents[2]
DRAWN = read_pictures(SOURCES)
TILES = tiles(DRAWN)
SPRITES = sprites(DRAWN)


def codes(*ranges):
    return {code for first, last in ranges for code in range(first, last + 1)}


def pens(picture):
    return set("".join(picture.rows)) - {"."}


def pixels(picture, wanted="o+#"):
    rows = enumerate(picture.rows)
    return [(x, y) for y, row in rows for x, pen in enumerate(row) if pen in wanted]


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: tomllib.loads(archive.read(name).decode()) for name in archive.namelist()}


def build(*arguments):
    command = [sys.executable, "-m", "cabinet.art", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_resource_file_is_what_the_sources_build(tmp_path):
    assert build("-o", tmp_path / "built.pyxres").returncode == 0
    same = contents(tmp_path / "built.pyxres") == contents(ROOT / "resources.pyxres")
    assert same, "run: python -m cabinet.art"
    assert (tmp_path / "built.pyxpal").read_text() == (ROOT / "resources.pyxpal").read_text()


def test_the_font_and_the_decorations_for_layout_1_are_what_the_sources_build():
    assert atlas.FONT.read_text() == font.bdf(), "run: python -m cabinet.art"
    old = Resources(ROOT / "tests/render/stored/layout-1.pyxres")
    for name in atlas.DECORATIONS:
        assert old.decoration(name) == default_resources().decoration(name)


def test_the_font_has_ascii_and_accents_and_no_two_of_its_glyphs_look_alike():
    glyphs = font.glyphs()
    assert {*map(chr, range(32, 127)), *"éÉñüçåß←↑→↓◀▶…"} <= glyphs.keys()
    shown = [glyph for character, glyph in glyphs.items() if not character.isspace()]
    assert len(set(shown)) == len(shown)
    assert len({glyphs[digit].width for digit in "0123456789"}) == 1


def test_a_build_keeps_an_edited_file_with_its_palette(tmp_path):
    (tmp_path / "art.pyxres").write_text("my sprites")
    (tmp_path / "art.pyxpal").write_text("my colours")
    assert "art.old-1.pyxres" in build("-o", tmp_path / "art.pyxres").stderr
    assert build("-o", tmp_path / "art.pyxres").stderr == ""
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.old-*")}
    assert kept == {"art.old-1.pyxres": "my sprites", "art.old-1.pyxpal": "my colours"}


def test_a_folder_that_does_not_exist_gets_one_line(tmp_path):
    result = build("-o", tmp_path / "nowhere" / "built.pyxres")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)


def test_the_boards_codes_have_pictures_and_the_rest_show_nothing():
    board = codes((0x00, 0x15), (0x20, 0x23), (0x25, 0x2E), (0x30, 0x3F), (0x41, 0x6D))
    board |= codes((0x81, 0x8E), (0x90, 0xB5), (0xCE, 0xFB))
    thin_walls = codes((0xC0, 0xC5))
    shown = {code for code, tile in TILES.items() if code < 256 and pens(tile)}
    assert shown == board | thin_walls


def test_text_is_in_pen_3_dots_in_pen_1_and_the_door_in_pen_2():
    for pen, chosen in (
        ("#", codes((0x00, 0x0F), (0x25, 0x2E), (0x30, 0x3F), (0x41, 0x5F), (0x81, 0x8E))),
        ("o", codes((0x10, 0x15))),
        ("+", codes((0xCE, 0xCF))),
    ):
        assert all(pens(TILES[code]) == {pen} for code in chosen)


def test_no_two_characters_and_no_two_sprites_look_alike():
    assert len({TILES[code] for code in atlas.GLYPHS.values()}) == len(atlas.GLYPHS)
    assert len(set(SPRITES.values())) == len(atlas.SPRITES)


@pytest.mark.parametrize(
    ("name", "across"), [("pacman-shut", 13), ("ghost-up-0", 14), ("blue-1", 14)]
)
def test_pacman_is_13_pixels_across_and_a_ghost_14(name, across):
    xs, ys = zip(*pixels(SPRITES[name]), strict=True)
    assert (len(set(xs)), len(set(ys))) == (across, across)


def test_a_ghosts_pupils_look_where_it_goes():
    def middle(way):
        pupils = pixels(SPRITES[f"ghost-{way}-0"], "+")
        return [sum(axis) / len(pupils) for axis in zip(*pupils, strict=True)]

    assert middle("left")[0] < middle("up")[0] == middle("down")[0] < middle("right")[0]
    assert middle("up")[1] < middle("left")[1] == middle("right")[1] < middle("down")[1]


def test_pacman_dwindles_with_each_step_of_the_collapse():
    sizes = [len(pixels(SPRITES[f"collapse-{step}"])) for step in range(10)]
    assert sizes == sorted(set(sizes), reverse=True)


@pytest.mark.parametrize("points", captions.FRUIT_POINTS)
def test_the_fruits_points_are_spelt_whole_though_they_share_tiles(points):
    blank = Drawing.blank(8, 8)
    caption = Drawing.blank(32, 8)
    for col, code in enumerate(captions.FRUIT_POINTS[points]):
        caption = caption.under(TILES.get(code, blank), 8 * col)
    spelt = Drawing.blank(32, 8)
    for place, digit in enumerate(str(points)):
        spelt = spelt.under(DRAWN[f"small-{digit}"], (9 if points < 1000 else 7) + 5 * place, 1)
    assert caption == spelt


def test_a_source_saved_on_windows_reads_the_same(tmp_path):
    for path in SOURCES.glob("*.txt"):
        text = path.read_text(encoding="utf-8").replace(" ", "\t")
        (tmp_path / path.name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_pictures(tmp_path) == DRAWN


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("@ a\n.x.\n", "line 2: 'x' is not a pen"),
        ("@ a\n...\n..\n", "line 3: .. is 2 wide"),
        ("@ a b\n...\n", "line 2: 1 pictures on this line, under 2 names"),
        ("@ a\n#\n\n@ a\n#\n", "line 4: there is already a picture named a"),
        ("; nothing\n", "there is no picture named 0"),
    ],
)
def test_a_mistake_in_a_source_is_named(tmp_path, text, complaint):
    (tmp_path / "mistake.txt").write_text(text)
    with pytest.raises(ArtError, match=complaint):
        banks(tmp_path)


def test_a_picture_too_large_for_its_place_is_refused(tmp_path):
    shutil.copytree(SOURCES, tmp_path, dirs_exist_ok=True)
    fruit = tmp_path / "fruit.txt"
    fruit.write_text(fruit.read_text().rstrip() + "\n" + "................ " * 4)
    with pytest.raises(ArtError, match="16 x 17 does not fit in 16 x 16"):
        banks(tmp_path)
