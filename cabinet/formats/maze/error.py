"""The error that every step of reading a maze raises."""

from cabinet.formats.files import InputError, StrPath


class MazeError(InputError):
    """A maze that cannot be read or played. It prints as one line, `FILE:LINE: cause`."""

    def __init__(self, source: StrPath, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.every: tuple[InputError, ...] = (InputError(source, line, cause),)
        """Each fault. There is just one if the maze could not be read far enough to list them."""
        self.report = str(self)
        """A line for each kind of fault, and a picture of the maze if it could be read."""
