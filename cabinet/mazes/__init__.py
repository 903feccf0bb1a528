"""Other mazes: reading, checking and generating them, on the standard library alone."""

from cabinet.formats.maze.error import MazeError
from cabinet.mazes.check import why_unplayable
from cabinet.mazes.files import load, parse, save
from cabinet.mazes.generator import STYLES, generate

__all__ = ["STYLES", "MazeError", "generate", "load", "parse", "save", "why_unplayable"]
