"""The patterns that come with Cabinet, and which of them serves a level."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Final

from cabinet.board import Rules, Settings
from cabinet.formats import pattern_text
from cabinet.game import Game
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import SPLIT_SCREEN

GOALS: Final = ("clear", "score")
"""To clear a level with its fruits, or to take all of its points. The first is the default."""
_LAST_NEW_LEVEL: Final = 21
"""Levels after this one have its speeds and timers."""


def check_goal(goal: str) -> None:
    if goal not in GOALS:
        raise ValueError(f"the goal is {' or '.join(map(repr, GOALS))}, not {goal!r}")


def kinds_of_level(settings: Settings, levels: Iterable[int]) -> list[list[int]]:
    """The levels in groups that have the same speeds, timers and limits, and so play alike."""
    kinds: dict[Hashable, list[int]] = {}
    for level in levels:
        kinds.setdefault(_kind(settings.difficulty, settings.rules, level), []).append(level)
    return list(kinds.values())


def _kind(difficulty: str, rules: Rules, level: int) -> Hashable:
    return _figures(difficulty, rules, min(level, _LAST_NEW_LEVEL)), level == SPLIT_SCREEN


@lru_cache(maxsize=256)
def _figures(difficulty: str, rules: Rules, level: int) -> Hashable:
    settings = Settings(difficulty=difficulty, rules=rules, level=level)
    return Game.start(settings).board.difficulty_key


@cache
def _files(folder: str) -> dict[Pattern, str]:
    """The patterns of `clear`, `score` or `speed-up`, each with its file's text."""
    found = (files("cabinet.patterns") / "shipped" / folder).iterdir()
    texts = [file.read_text("utf-8") for file in found if file.name.endswith(".pattern")]
    return {Pattern.parse(text): text for text in texts}


def shipped_text(pattern: Pattern) -> str:
    """A shipped pattern as a file, with the comments that say how it was found."""
    texts = [
        text
        for folder in (*GOALS, "speed-up")
        for each, text in _files(folder).items()
        if each.letters == pattern.letters
    ]
    comment = "\n".join(line[2:] for line in texts[0].splitlines() if line.startswith("# "))
    return pattern_text.write(pattern.steps, pattern.levels, pattern.settings, comment)


def shipped_patterns(goal: str = GOALS[0], settings: Settings | None = None) -> list[Pattern]:
    """The patterns for a whole game in order, each with the levels that it serves in that game.

    Only the difficulty and the speed-up chip choose among them. The hard setting skips some
    levels' figures and has no others, so it takes the same routes on earlier levels.
    """
    check_goal(goal)
    settings = settings or Settings()
    return list(_patterns(goal, settings.difficulty, settings.rules.speed_up))


@cache
def _patterns(goal: str, difficulty: str, speed_up: bool) -> tuple[Pattern, ...]:
    if speed_up and goal == "score":
        raise ValueError("with the speed-up chip, the shipped patterns only clear the levels")
    by_level: dict[int, Pattern] = {}
    # A level with no ghost to eat needs no pattern of its own for the score.
    for folder in ["speed-up"] if speed_up else dict.fromkeys([GOALS[0], goal]):
        by_level |= {level: each for each in _files(folder) for level in each.levels}
    if difficulty != "normal":
        by_kind = {_kind("normal", Rules(), level): each for level, each in by_level.items()}
        by_level = {level: by_kind[_kind("hard", Rules(), level)] for level in by_level}
    served: dict[Pattern, list[int]] = {}
    for level in sorted(by_level):
        served.setdefault(by_level[level], []).append(level)
    return tuple(
        Pattern(each.letters, tuple(levels), replace(each.settings, difficulty=difficulty))
        for each, levels in served.items()
    )


def shipped(level: int, goal: str = GOALS[0], settings: Settings | None = None) -> Pattern:
    """The pattern for a level, on the difficulty and with the speed-up chip of the `settings`."""
    level = Settings(level=level).level
    return next(each for each in shipped_patterns(goal, settings) if level in each.levels)
