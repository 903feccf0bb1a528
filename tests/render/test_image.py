"""`cabinet.render.image`. The expected pixels are those that the host draws on a headless Pyxel."""

import io
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from cabinet import Board, Game, Phase, Settings, Switch, render
from cabinet.board import Picture, Sprite
from cabinet.render import atlas, images
from cabinet.render.pixels import frame_pixels
from tests import pixels
from tests.desktop import ROOT
from tests.recordings import frames_of


def powered_on(frames):
    board = Board()
    for _ in range(frames):
        board.step()
        yield board


def skipping_levels(frames):
    game = Game.start(Settings(level=2))
    for _ in range(frames):
        game.step(Switch.SKIP)
        yield game.board


def on_level_256(frames):
    game = Game.start(Settings(level=256), players=2)
    for _ in range(frames):
        game.step(Switch.RIGHT)
        yield game.board


@pytest.mark.slow
def test_every_kind_of_frame_equals_the_windows(video):
    games = powered_on(4000), islice(frames_of(3), 5000), skipping_levels(5000), on_level_256(2000)
    phases = set()
    for game in games:
        for board in islice(game, 0, None, 53):
            video.picture(board.picture())
            assert render.image(board) == images.from_pixels(pixels.area()).convert("RGB"), board
            phases.add(board.phase)
    assert phases >= set(Phase) - {Phase.START_SCREEN, Phase.LIFE_LOST, Phase.GAME_OVER}


@pytest.mark.slow
@settings(max_examples=8)
@given(st.randoms(use_true_random=True))
def test_any_tile_and_sprite_in_any_colour_and_place_equals_the_windows(video, chance):
    sprites = tuple(
        Sprite(name, chance.randrange(-16, 240), chance.randrange(16, 272), chance.randrange(256))
        for name in atlas.SPRITES
    )
    picture = Picture(chance.randbytes(1008), chance.randbytes(1008), sprites)
    video.picture(picture)
    assert frame_pixels(picture) == pixels.area()


def test_an_image_is_rgb_and_the_size_of_the_screen():
    image = render.image(Game.start().board)
    assert (image.mode, image.size) == ("RGB", (224, 288))
    assert image.getpixel((111, 212)) == (255, 255, 0)


def test_a_notebook_gets_the_same_picture_at_twice_the_size():
    game = Game.start()
    board = game.board
    assert game._repr_png_() == board._repr_png_()
    shown = Image.open(io.BytesIO(board._repr_png_()))
    assert shown.convert("RGB") == render.image(board).resize((448, 576), Image.Resampling.NEAREST)


def test_a_notebook_need_not_import_the_renderer():
    script = "from cabinet import Board; assert Board()._repr_png_()[1:4] == b'PNG'"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.slow
def test_pillow_is_imported_only_for_an_image_and_pyxel_never():
    script = """if True:
        import sys, cabinet.render.atlas, cabinet.render.palette, cabinet.frontend.xray
        assert "PIL" not in sys.modules
        cabinet.render.image(cabinet.Board())
        assert "pyxel" not in sys.modules
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
