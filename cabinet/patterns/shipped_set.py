"""The patterns that come with Cabinet, at factory settings."""

from functools import cache
from importlib.resources import files
from typing import Final

from cabinet.formats.pattern_text import range_words
from cabinet.patterns.pattern import Pattern

GOALS: Final = ("clear", "score")
"""To clear a level with its fruits, or to eat every ghost as well. The first is the default."""


def check_goal(goal: str) -> None:
    if goal not in GOALS:
        raise ValueError(f"the goal is {' or '.join(map(repr, GOALS))}, not {goal!r}")


@cache
def shipped_texts(goal: str = GOALS[0]) -> dict[Pattern, str]:
    """Each of a goal's patterns with its file's text, in the order of their first levels."""
    check_goal(goal)
    folder = files("cabinet.patterns") / "shipped" / goal
    texts = [file.read_text("utf-8") for file in folder.iterdir() if file.name.endswith(".pattern")]
    pairs = [(Pattern.parse(text), text) for text in texts]
    return dict(sorted(pairs, key=lambda pair: pair[0].levels))


def shipped_levels(goal: str) -> list[int]:
    return sorted(level for pattern in shipped_texts(goal) for level in pattern.levels)


def shipped(level: int, goal: str = GOALS[0]) -> Pattern:
    """The pattern for a level, or a ValueError that names the levels that have one."""
    for pattern in shipped_texts(goal):
        if level in pattern.levels:
            return pattern
    levels = range_words(shipped_levels(goal), ", ").replace("-", " to ")
    raise ValueError(f"the shipped patterns to {goal} are for levels {levels}, not for {level!r}")
