"""Frames as Pillow images in the screen's palette, and as PNG and GIF files."""

import io
from typing import Final

from PIL import Image

from cabinet.board import Picture
from cabinet.render import palette
from cabinet.render.pixels import HEIGHT, WIDTH, frame_pixels

_PALETTE: Final = b"".join(rgb.to_bytes(3) for rgb in palette.RGB)


def from_pixels(pixels: bytes) -> Image.Image:
    """A whole screen of palette indices."""
    image = Image.frombytes("P", (WIDTH, HEIGHT), pixels)
    image.putpalette(_PALETTE)
    return image


def from_picture(picture: Picture) -> Image.Image:
    return from_pixels(frame_pixels(picture))


def _enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def png(image: Image.Image, scale: int = 1) -> bytes:
    file = io.BytesIO()
    _enlarged(image, scale).save(file, "PNG")
    return file.getvalue()
