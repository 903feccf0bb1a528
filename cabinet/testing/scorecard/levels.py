"""Which of the arcade's figures each life of a log should follow."""

from dataclasses import replace
from typing import Final

from cabinet.board import Settings, Tile, level_figures
from cabinet.mazes.graph import graph_of
from cabinet.testing.scorecard.lives import Life
from cabinet.testing.scorecard.speeds import expected, measure

_NEW_SPEEDS: Final = (1, 2, 5, 21)
"""The levels on which the speeds change."""


def use_logged_levels(lives: list[Life], settings: Settings, added: int) -> None:
    """Take each life's figures from its level plus `added`. After level 256, 1 is the 257th."""
    highest = 0
    for life in lives:
        if life.level is not None:
            highest = max(highest, life.level)
            wrapped = 256 * (highest >= 255 and life.level < 128)
            life.figures = level_figures(max(life.level + added + wrapped, 1), settings)


def guess_levels(lives: list[Life], settings: Settings, slow_zone: set[Tile]) -> None:
    """Take each life's speeds from the level that they fit. Only level 1 has speeds of its own.

    Speeds that fit no level are judged only in the log's first maze, as the game's first level's.
    """
    normal = replace(settings, difficulty="normal")
    dots = set(graph_of(settings.maze).dots) if lives and lives[0].from_start else set()
    previous = max(level for level in _NEW_SPEEDS if level <= settings.level)
    for life in lives:
        speeds = measure(life, slow_zone)
        plain = {kind: speeds[kind] for kind in ("Pac-Man", "ghosts") if kind in speeds}
        misfits = {
            level: sum(
                speed.verdict(expected(kind, level_figures(level, normal))) == "differs"
                for kind, speed in plain.items()
            )
            for level in (previous, *_NEW_SPEEDS)
        }
        level = min(misfits, key=misfits.__getitem__)
        in_first_maze = len(dots) > 1
        life.figures = level_figures(level, normal)
        fitting = [level for level, count in misfits.items() if not count]
        life.speeds_known = len(fitting) == 1 or (in_first_maze and level == 1)
        life.level = 1 if level == 1 and life.speeds_known else None
        previous = level
        dots -= set(life.tiles)
