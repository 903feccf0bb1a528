"""The board's tables that are too long to read as code."""

from importlib.resources import files


def lines(name: str) -> list[str]:
    """The lines of one of the text files here."""
    return (files(__name__) / name).read_text("ascii").splitlines()


def words(name: str) -> list[str]:
    """The words of one of the text files here."""
    return [word for line in lines(name) for word in line.split()]
