"""Other mazes: reading, checking and generating them, on the standard library alone."""

from cabinet.mazes.check import why_unplayable
from cabinet.mazes.generator import STYLES, generate
from cabinet.mazes.text import MazeError, load, parse, save

__all__ = ["STYLES", "MazeError", "generate", "load", "parse", "save", "why_unplayable"]
