"""Maze files: Cabinet's own format, and mazes as other projects type them.

`text` defines our format and is the way in. Every text goes through three steps: `frame` finds the
28 by 31 cells in it, `paths` tells paths from walls, and `legend` tells what lies on each path.
"""
