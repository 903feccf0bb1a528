"""Pictures and sounds from a board, without Pyxel.

`import cabinet` and the web page import this package, so Pillow is imported only on first use.
"""

from typing import TYPE_CHECKING

from cabinet.board import Board, Picture, notebook

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["image"]

_NOTEBOOK_SCALE = 2


def image(board: Board) -> "Image":
    """What the player sees, as an RGB image of 224 x 288 pixels."""
    from cabinet.render import images

    return images.from_picture(board.picture()).convert("RGB")


def _notebook_png(picture: Picture) -> bytes:
    from cabinet.render import images

    return images.png(images.from_picture(picture), _NOTEBOOK_SCALE)


notebook.use_encoder(_notebook_png)
