"""Which of the arcade's figures each life of a log should follow."""

from dataclasses import replace
from typing import Final

from cabinet.board import LevelFigures, Settings, Tile, level_figures
from cabinet.mazes.graph import graph_of
from cabinet.testing.scorecard.lives import Life
from cabinet.testing.scorecard.speeds import PLAIN, Speed, expected, measure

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


def assume_first_level(lives: list[Life], settings: Settings, slow_zone: set[Tile]) -> None:
    """The log's first maze is the game's first level, unless another level's speeds fit better."""

    def misfits(speeds: dict[str, Speed], figures: LevelFigures) -> int:
        return sum(speeds[kind].verdict(expected(kind, figures)) == "differs" for kind in speeds)

    first = level_figures(settings.level, settings)
    others = [level_figures(level, replace(settings, difficulty="normal")) for level in _NEW_SPEEDS]
    dots = set(graph_of(settings.maze).dots) if lives and lives[0].from_start else set()
    for life in lives:
        life.level = None
        if len(dots) > 1:
            speeds = {k: speed for k, speed in measure([life], slow_zone).items() if k in PLAIN}
            if speeds and all(misfits(speeds, first) <= misfits(speeds, each) for each in others):
                life.level, life.figures = settings.level, first
            dots -= set(life.tiles["pacman"])
