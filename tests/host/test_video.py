"""The video, headless. Addresses, pens and offsets are the arcade board's; none is a recording."""

import subprocess
import sys

import pytest
import pyxel
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.board import Picture, Sprite
from cabinet.render import palette
from cabinet.render.palette import BLACK, BLUE, CYAN, GREY, PEACH, RED, WHITE, YELLOW
from cabinet.render.pixels import frame_pixels
from tests.pixels import area, read, shades, shows


def screen_of(*cells, sprites=()):
    tiles, colours = bytearray([0x40]) * 1008, bytearray(1008)
    for (col, row), code, colour in cells:
        tiles[28 * row + col], colours[28 * row + col] = code, colour
    return Picture(bytes(tiles), bytes(colours), tuple(sprites))


@pytest.mark.parametrize(("col", "row"), [(0, 0), (27, 1), (0, 2), (27, 33), (0, 34), (27, 35)])
def test_each_cell_shows_in_its_own_place(video, col, row):
    video.picture(screen_of(((col, row), 0x41, 0x01)))
    assert read(col, row, 1) == ("A", RED)
    assert area().count(RED) == area(8 * col, 8 * row, 8, 8).count(RED)


def test_only_five_bits_of_a_colour_count_and_unlisted_colours_are_black(video):
    video.picture(screen_of(((0, 0), 0x41, 0xE9), ((1, 0), 0x41, 0x02)))
    assert read(0, 0, 2) == ("A ", YELLOW)


@pytest.mark.slow
@settings(max_examples=4)
@given(st.randoms(use_true_random=True))
def test_a_frame_is_the_same_as_without_pyxel_whatever_came_before(video, chance):
    memory = bytearray(chance.randbytes(2016))
    for changes in (0, 0, 1, 5, 40, 2000):
        for _ in range(changes):
            memory[chance.randrange(2016)] = chance.randrange(256)
        pyxel.cls(GREY)
        video.picture(picture := Picture(bytes(memory[:1008]), bytes(memory[1008:]), ()))
        assert area() == frame_pixels(picture)


def test_a_sprite_is_drawn_from_seven_left_and_eight_up_and_the_last_is_on_top(video):
    video.picture(
        screen_of(
            sprites=[Sprite("pacman-shut", 104, 100, 0x09), Sprite("ghost-up-0", 100, 100, 0x05)]
        )
    )
    assert shows("ghost-up-0", 93, 92, pen1=WHITE, pen2=BLUE, pen3=CYAN)
    assert shades(108, 92, 8, 16) == {YELLOW}


def test_the_giant_stands_on_the_same_floor_as_pacman(video):
    video.picture(
        screen_of(
            sprites=[Sprite("giant-shut", 50, 164, 0x16), Sprite("pacman-shut", 150, 164, 0x09)]
        )
    )
    assert (pyxel.pget(50, 170), pyxel.pget(150, 170)) == (YELLOW, YELLOW)
    assert shades(0, 171, 224, 8) == set()


def test_the_maze_shows_through_a_ghost_that_is_only_eyes(video):
    video.picture(screen_of(((12, 13), 0x14, 0x10), sprites=[Sprite("ghost-up-0", 99, 102, 0x19)]))
    assert pyxel.pget(99, 106) == PEACH
    assert shades() == {PEACH, WHITE, BLUE}


def test_sprites_keep_out_of_the_score_rows_but_overlays_need_not(video):
    video.picture(screen_of(sprites=[Sprite("pacman-shut", 99, y, 0x09) for y in (16, 271)]))
    assert shades(0, 0, 224, 16) == shades(0, 272, 224, 16) == set()
    assert (pyxel.pget(99, 16), pyxel.pget(99, 271)) == (YELLOW, YELLOW)
    video.sprite(Sprite("pacman-shut", 99, 8, 0x09))
    assert shows("pacman-shut", 92, 0, pen3=YELLOW)


def silhouette(video, name, colour, marks):
    video.picture(screen_of(sprites=[Sprite(name, 100, 100, colour)]), marks=marks)
    return tuple(shade != BLACK for shade in area(93, 92, 16, 16))


def test_marks_tell_the_four_ghosts_apart_without_colour(video):
    for marks, looks in ((False, 1), (True, 4)):
        assert len({silhouette(video, "ghost-left-0", c, marks) for c in (1, 3, 5, 7)}) == looks


@pytest.mark.parametrize(("name", "colour"), [("blue-0", 0x11), ("ghost-left-0", 0x19)])
def test_blue_ghosts_and_eyes_have_no_mark(video, name, colour):
    assert silhouette(video, name, colour, True) == silhouette(video, name, colour, False)


def test_the_palette_is_the_arcades(video):
    assert list(pyxel.colors) == list(palette.RGB)
    assert [pyxel.colors[shade] for shade in (BLUE, PEACH, WHITE)] == [0x2121FF, 0xFFB8AE, 0xDEDEFF]


def test_the_video_does_without_the_arts_sources():
    check = "import sys, cabinet.host.video; sys.exit('cabinet.art' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
