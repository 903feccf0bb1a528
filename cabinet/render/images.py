"""Frames as Pillow images in the screen's palette, and as PNG and GIF files."""

import io
from collections.abc import Iterable
from itertools import chain
from typing import Final

from PIL import GifImagePlugin, Image, ImageChops

from cabinet.board import Picture
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.render.pixels import frame_pixels
from cabinet.render.resources import Resources, default_resources

_UNCHANGED: Final = len(palette.RGB)
"""A GIF's clear colour, which lets the picture before show through."""


def from_pixels(pixels: bytes, resources: Resources | None = None) -> Image.Image:
    """A whole screen of palette indices."""
    image = Image.frombytes("P", (WIDTH, HEIGHT), pixels)
    image.putpalette(
        b"".join(rgb.to_bytes(3) for rgb in (resources or default_resources()).colours)
    )
    return image


def from_picture(picture: Picture, resources: Resources | None = None) -> Image.Image:
    return from_pixels(frame_pixels(picture, resources), resources)


def _enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def png(image: Image.Image, scale: int = 1) -> bytes:
    file = io.BytesIO()
    _enlarged(image, scale).save(file, "PNG")
    return file.getvalue()


def gif(frames: Iterable[Image.Image], milliseconds: int, scale: int = 1) -> bytes:
    """A looping clip. `Image.save` would hold every enlarged frame, up to 20 GB of them."""
    rest = iter(frames)
    first = next(rest)
    before = Image.new("P", (WIDTH, HEIGHT), _UNCHANGED)
    before.putpalette(bytes(first.getpalette() or ()) + bytes(3))
    blank = before.copy()
    parts, _ = GifImagePlugin.getheader(_enlarged(blank, scale), info={"loop": 0})
    for frame in chain([first], rest):
        changed = ImageChops.difference(frame, before).point([0] + [255] * 255, "1")
        box = changed.getbbox() or (0, 0, 1, 1)
        changes = _enlarged(Image.composite(frame, blank, changed).crop(box), scale)
        corner = box[0] * scale, box[1] * scale
        data = GifImagePlugin.getdata(
            changes, corner, duration=milliseconds, transparency=_UNCHANGED, disposal=1
        )
        parts.append(b"".join(data))
        before = frame
    return b"".join([*parts, b";"])
