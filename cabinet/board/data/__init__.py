"""The board's tables that are too long to read as code."""


def lines(name: str) -> list[str]:
    """The lines of one of the text files here. `importlib.resources` is slow to import."""
    content: bytes = __spec__.loader.get_data(f"{__path__[0]}/{name}")  # type: ignore[union-attr]
    return content.decode().splitlines()


def words(name: str) -> list[str]:
    """The words of one of the text files here."""
    return " ".join(lines(name)).split()
