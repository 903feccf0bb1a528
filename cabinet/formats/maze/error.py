"""The errors of reading a maze."""

from collections.abc import Set

from cabinet.board import Tile
from cabinet.formats.files import InputError, StrPath
from cabinet.formats.maze.grid import place


class CellError(ValueError):
    """What is wrong with some tiles. It is reported at the first of them."""

    def __init__(self, tiles: Set[Tile], cause: str) -> None:
        self.tile = min(tiles, key=lambda tile: tile[::-1])
        self.cause = cause
        super().__init__(f"{place(self.tile)}: {cause}")


class MazeError(InputError):
    """A maze that cannot be read or played. It prints as one line, `FILE:LINE: cause`."""

    def __init__(self, source: StrPath, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.every: tuple[InputError, ...] = (InputError(source, line, cause),)
        """Each error. There is just one if the maze could not be read far enough to list them."""
        self.report = str(self)
        """A line for each kind of error, and a picture of the maze if it could be read."""
