"""Maze files: Cabinet's own format, and mazes as other projects type them.

`text` defines our format and is the way in. Every text goes through four steps: `tables` cuts
it into rows of symbols, `frame` finds the 28 by 31 cells among them, `paths` tells paths from
walls, and `legend` tells what lies on each path.
"""
