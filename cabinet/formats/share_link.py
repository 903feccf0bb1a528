"""A file's text inside a link: zlib, then URL-safe base64. The text carries its own version."""

import base64
import zlib
from typing import Final

from cabinet.formats.files import MEGABYTE

MAX_PACKED: Final = 60_000
"""Characters in a link. Every current browser opens an address of this length."""
MAX_TEXT: Final = MEGABYTE
"""Bytes that a link may unpack to."""

_TOO_LONG: Final = f"it is longer than the limit of {MAX_PACKED:,} characters"
_TOO_LARGE: Final = f"it holds more than the limit of {MAX_TEXT // MEGABYTE} MB"
_DAMAGED: Final = "it is damaged or cut short"


def pack(text: str) -> str:
    """A text that is past either limit is a ValueError."""
    content = text.encode()
    if len(content) > MAX_TEXT:
        raise ValueError(_TOO_LARGE)
    packed = base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    if len(packed) > MAX_PACKED:
        raise ValueError(_TOO_LONG)
    return packed


def unpack(packed: str) -> str:
    """The text, or a ValueError that says why not. Whatever follows it, such as a full stop that
    came along from a sentence, is ignored.
    """
    if len(packed) > MAX_PACKED:
        raise ValueError(_TOO_LONG)
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_TEXT + 1)
    except (ValueError, zlib.error):
        raise ValueError(_DAMAGED) from None
    if len(content) > MAX_TEXT:
        raise ValueError(_TOO_LARGE)
    if not unpacker.eof:
        raise ValueError(_DAMAGED)
    return content.decode(errors="replace")
