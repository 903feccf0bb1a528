"""How a board shows itself in a notebook. It has no art, so `cabinet.render` supplies the PNG."""

from collections.abc import Callable

from cabinet.board.output.picture import Picture

_encode: Callable[[Picture], bytes] | None = None


def use_encoder(encode: Callable[[Picture], bytes]) -> None:
    global _encode
    _encode = encode


def png(picture: Picture) -> bytes | None:
    """None, which makes a notebook fall back on text, until there is an encoder."""
    return None if _encode is None else _encode(picture)
