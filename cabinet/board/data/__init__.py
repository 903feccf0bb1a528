"""The board's tables that are too long to read as code."""

from importlib.resources import files


def words(name: str) -> list[str]:
    """The words of one of the text files here."""
    return (files(__name__) / name).read_text("ascii").split()
