"""How a board shows itself in a notebook. It has no art, so `cabinet.render` supplies the PNG."""

from collections.abc import Callable

from cabinet.board.output.picture import Picture

_encode: Callable[[Picture], bytes] | None = None


def use_encoder(encode: Callable[[Picture], bytes]) -> None:
    global _encode
    _encode = encode


def png(picture: Picture) -> bytes | None:
    """The picture as a PNG. With no encoder it is None, and a notebook shows text."""
    return None if _encode is None else _encode(picture)
