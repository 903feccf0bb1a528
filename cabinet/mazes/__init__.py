"""Reading, checking and generating mazes, and a maze's graph, on the standard library alone."""

from cabinet.formats.maze.grid import MazeError
from cabinet.mazes.check import why_unplayable
from cabinet.mazes.files import load, parse, save
from cabinet.mazes.generator import STYLES, generate
from cabinet.mazes.graph import Edge, MazeGraph, graph_of

__all__ = [
    "STYLES",
    "Edge",
    "MazeError",
    "MazeGraph",
    "generate",
    "graph_of",
    "load",
    "parse",
    "save",
    "why_unplayable",
]
