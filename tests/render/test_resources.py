"""Edited resource files. Expected values follow docs/guide/make-it-yours.md."""

import zipfile

import pytest
import pyxel
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from cabinet import Game
from cabinet.board import ARCADE_MAZE, Picture, Sprite, Voice
from cabinet.cli import main
from cabinet.formats.files import InputError
from cabinet.host.audio import Audio
from cabinet.host.video import Video
from cabinet.render import atlas, palette
from cabinet.render.palette import BLACK, BLUE, CYAN, GREEN, NAVY, PEACH, RED, WHITE, YELLOW
from cabinet.render.pixels import frame_pixels
from cabinet.render.resources import Resources, default_resources
from tests import pixels
from tests.desktop import ROOT
from tests.editing import editing

PATH, WALL, DOT = (0, 0), (0, 1), (0, 2)


@pytest.fixture
def path(video, tmp_path):
    yield tmp_path / "mine.pyxres"
    Video()  # Pyxel's banks are shared by all tests.


def stored(bank, u, v, size):
    return {pyxel.images[bank].pget(u + x, v + y) for x in range(size) for y in range(size)}


def test_the_editor_shows_each_picture_in_the_colours_of_the_game(video):
    pyxel.colors[:] = [0] * 16
    pyxel.load(str(atlas.RESOURCES))
    assert list(pyxel.colors) == list(palette.RGB)
    assert stored(0, 0, 0, 16) == {BLACK, YELLOW}
    assert stored(0, 0, 32, 16) == {BLACK, RED, WHITE, BLUE}
    assert stored(1, 0, 8, 8) == {BLACK, PEACH}
    assert stored(1, *atlas.tile_place(0xD0), 8) == {BLACK, BLUE, NAVY}


def test_each_fruit_is_stored_in_the_colour_that_the_board_gives_it():
    for level in (1, 2, 3, 5, 7, 9, 11, 13):
        picture = Game.stage(level=level, fruit=True).board.picture()
        assert picture.sprites[0].colour == atlas.sprite_colour(picture.sprites[0].name)
        icons = [cell for cell, code in enumerate(picture.tiles) if 0x90 <= code < 0xB0]
        assert icons
        assert all(picture.colours[c] == atlas.tile_colour(picture.tiles[c]) for c in icons)


def test_the_tilemap_holds_the_arcades_maze():
    assert default_resources().maze() == ARCADE_MAZE


def test_paint_keeps_its_colour_and_a_ghosts_body_still_changes(path):
    with editing(path):
        pyxel.images[0].pset(7, 8, GREEN)  # Pac-Man.
        pyxel.images[0].pset(7, 32, GREEN)  # A hat for the ghost that looks right.
        pyxel.images[1].pset(*atlas.tile_place(0x14), GREEN)  # The energizer.
    resources = Resources(path)
    sprites = Sprite("pacman-shut", 50, 50, 0x09), Sprite("ghost-right-0", 100, 100, 0x05)
    # The second energizer is in the colour of its blink.
    picture = Picture(bytes([0x14]) * 1008, bytes([0x10]).ljust(1008, b"\0"), sprites)
    Video(resources).picture(picture)
    assert pixels.area() == frame_pixels(picture, resources)
    assert pixels.shades(40, 40, 20, 20) == {YELLOW, GREEN}
    assert pixels.shades(90, 90, 20, 20) == {CYAN, WHITE, BLUE, GREEN}
    assert (pixels.shades(0, 0, 8, 8), pixels.shades(8, 0, 8, 8)) == ({PEACH, GREEN}, set())


@pytest.mark.parametrize("words", [("--frame", "900"), ("--frames", "900:903")])
def test_a_shot_has_the_files_paint_and_palette_even_if_its_maze_is_unfinished(path, words):
    with editing(path):
        pyxel.images[1].pset(3, 11, GREEN)  # In the dot.
        pyxel.tilemaps[0].pset(3, 2, WALL)
    colours = path.with_suffix(".pyxpal")
    colours.write_bytes(colours.read_bytes().replace(b"2121ff", b"AA00AA").replace(b"\n", b"\r\n"))
    shot = path.with_suffix(".png" if words[0] == "--frame" else ".gif")
    replay = ROOT / "tests/traces/03-first-level.replay"
    assert main(["shot", str(replay), *words, "--resources", str(path), "-o", str(shot)]) == 0
    with Image.open(shot) as image:
        seen = {colour for _, colour in image.convert("RGB").getcolors()}
    assert {(0, 255, 0), (0xAA, 0, 0xAA)} <= seen


def test_a_maze_is_read_from_the_tilemap(path):
    with editing(path):
        pyxel.tilemaps[0].pset(2, 2, PATH)
        pyxel.tilemaps[0].line(14, 2, 15, 2, DOT)
    rows = Resources(path).maze().rows
    assert rows[1] == "#_" + "." * 25 + "#"
    assert rows[2:] == ARCADE_MAZE.rows[2:]


def test_an_edited_tune_is_played_and_ends_by_itself(path, monkeypatch):
    with editing(path):
        pyxel.sounds[20].set("c2e2g2", "s", "7", "n", 40)
        pyxel.musics[0].set([20, 20])
    audio, played = Audio(Resources(path)), []
    monkeypatch.setattr(pyxel, "play", lambda *words, **options: played.append((*words, options)))
    audio.update([Voice("opening", 30), Voice("opening-bass", 30), None])
    assert played == [(0, [20, 20], {"sec": 0.5, "loop": False})]
    assert list(pyxel.sounds[20].notes) == [24, 28, 31]
    audio.silence()
    audio.update([Voice("opening", 120), None, None])
    assert len(played) == 1, "this tune is over after two seconds"


def test_a_file_of_layout_1_that_pyxels_editor_saved_opens_whole():
    """It has a green hat, a gap in the top wall and three other notes, and no palette file."""
    resources = Resources(ROOT / "tests/render/stored/layout-1.pyxres")
    assert set(resources.sprite("pacman-wide-left", 0x09)[1]) == {BLACK, GREEN}
    assert resources.maze().rows[1] == f"#{'.' * 26}#"
    assert resources.tunes["opening"] == ((0,), 245 / 60)
    assert resources.colours == palette.RGB


def test_a_file_of_layout_2_keeps_its_painted_marquee_and_layout_1_gets_ours(video):
    """The file of layout 2 has a green pixel at (10, 20) in its marquee."""
    for layout in (1, 2):
        resources = Resources(ROOT / f"tests/render/stored/layout-{layout}.pyxres")
        Video(resources).decorate(image := pyxel.Image(128, 48), 0, 0, "marquee")
        assert (image.pget(10, 20) == GREEN, image.pget(64, 1)) == (layout == 2, RED)
        assert resources.maze().rows[0] == ARCADE_MAZE.rows[0]


def refusal(path, capsys):
    assert main(["web", "--resources", str(path), "-o", str(path.parent / "site")]) == 2
    assert not (path.parent / "site").exists()
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: pyxel.tilemaps[0].pset(3, 2, WALL), "tilemap 0, row 2, column 2: dead end"),
        (lambda: pyxel.tilemaps[0].pset(3, 9, (2, 1)), "row 9, column 3: a maze's tiles are the 5"),
        (
            lambda: pyxel.tilemaps[7].cls(PATH),
            "start from the copy that `cabinet resources` writes",
        ),
        (lambda: pyxel.images[0].pset(9, 4, 16), "image 0, at (9,4): the palette has no colour 16"),
        (
            lambda: pyxel.musics[0].set([0, 0]),
            "music 0 lasts 8.17 seconds, and the game waits for 4.08",
        ),
        (lambda: pyxel.musics[1].set([0], [1], [2]), "music 1: a tune has only channels 0 and 1"),
    ],
)
def test_an_edit_that_does_not_fit_gets_one_line(path, capsys, edit, cause):
    with editing(path):
        edit()
    line = refusal(path, capsys)
    assert line.startswith(f"{path}: ")
    assert cause in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("000000\n" * 17, "mine.pyxpal: Cabinet needs 16 colours, not 17"),
        ("000000\n#ff0000\n", "mine.pyxpal:2: Pyxel needs a colour such as ffb8ae"),
        ("000000\n" * 1000, "larger than the limit of 4096 bytes"),
    ],
    ids=["count", "spelling", "size"],
)
def test_a_palette_that_does_not_fit_gets_one_line(path, capsys, text, cause):
    path.write_bytes(atlas.RESOURCES.read_bytes())
    path.with_suffix(".pyxpal").write_text(text)
    assert cause in refusal(path, capsys)


def test_a_missing_file_and_one_that_unpacks_too_large_get_one_line(path, capsys):
    assert "mine.pyxres: No such file" in refusal(path, capsys)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("pyxel_resource.toml", " " * 5_000_000)
    assert "larger than the limit of 4 MB" in refusal(path, capsys)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(place=st.integers(0, atlas.RESOURCES.stat().st_size - 1), byte=st.binary(max_size=1))
def test_a_damaged_file_is_refused_or_read_whole(tmp_path, place, byte):
    whole, path = atlas.RESOURCES.read_bytes(), tmp_path / "damaged.pyxres"
    path.write_bytes(whole[:place] + byte + whole[place + 1 :])
    try:
        assert Resources(path).maze() == ARCADE_MAZE
    except InputError as error:
        assert error.source == str(path)


def test_the_command_writes_a_pair_that_pyxel_opens_and_never_loses_an_edit(path, capsys):
    with editing(path):
        pyxel.images[0].pset(7, 8, GREEN)
    edited = path.read_bytes()
    assert main(["resources", "-o", str(path)]) == 0
    assert "mine.old-1.pyxres" in capsys.readouterr().err
    assert path.with_name("mine.old-1.pyxres").read_bytes() == edited
    for name, middle in (("mine.pyxres", YELLOW), ("mine.old-1.pyxres", GREEN)):
        pyxel.colors[:] = [0] * 16
        pyxel.load(str(path.with_name(name)))
        assert (pyxel.images[0].pget(7, 8), pyxel.colors[YELLOW]) == (middle, 0xFFFF00)
