"""The former place of `text_of`."""

from cabinet.formats.maze.text import text_of

__all__ = ["text_of"]
