"""A review as text, and as data for JSON."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from enum import Enum
from itertools import groupby
from typing import Any, Final

from cabinet.board import Direction, Switch
from cabinet.review import words
from cabinet.review.death import Death
from cabinet.review.levels import Level
from cabinet.review.result import Review

JSON_VERSION: Final = 1
NO_GAME: Final = "No game is played in this replay."
LEVEL_COLUMNS: Final = (
    "Level",
    "Time",
    "Ghosts per energizer",
    "Fruit",
    "Points",
    "Most",
    "Result",
)

_WIDTH: Final = 88
_LABEL: Final = 15
_STICK: Final = {Switch.NONE.value: "none", **{d.switch.value: d.name.lower() for d in Direction}}


def games(review: Review) -> Iterator[tuple[str, list[tuple[str, Death]], list[tuple[str, ...]]]]:
    """For each game, its summary, its deaths with their headings, and the rows of its levels."""
    for game, scores in enumerate(review.scores, 1):
        deaths = [death for death in review.deaths if death.game == game]
        is_for_two = len(scores) == 2
        summary = f"Game {game}: " * (len(review.scores) > 1)
        summary += " and ".join(f"{score:,}" for score in scores)
        summary += f" points, {words.count_of(len(deaths), 'death')}"
        headed = [(_heading(n, death, is_for_two), death) for n, death in enumerate(deaths, 1)]
        levels = [_row(level, is_for_two) for level in review.levels if level.game == game]
        yield summary, headed, levels


def _heading(number: int, death: Death, is_for_two: bool) -> str:
    player = f"player {death.player}, " * is_for_two
    return f"Death {number}: {player}level {death.level}, frame {death.frame}"


def _row(level: Level, is_for_two: bool) -> tuple[str, ...]:
    deaths = [words.count_of(level.deaths, "death")] * bool(level.deaths)
    return (
        f"{level.level}" + f" (player {level.player})" * is_for_two,
        words.clock(level.frames),
        " ".join(map(str, level.ghosts_eaten)) or "-",
        f"{level.fruit} x{level.fruit_eaten}" if level.fruit_eaten else "-",
        f"{level.points:,}",
        f"{level.most_points:,}",
        ", ".join(deaths + ["cleared"] * level.cleared) or "unfinished",
    )


def details(death: Death) -> dict[str, str]:
    return {
        "X-ray": words.why_in_detail(death),
        "Mistake": words.mistake_in_detail(death),
        "Last escape": words.escape_in_detail(death),
    }


def as_text(review: Review) -> str:
    lines = []
    for summary, deaths, levels in games(review):
        lines += [summary, ""]
        for heading, death in deaths:
            story = f"{words.what_happened(death)} {words.why(death)} {words.advice(death)}"
            lines += [heading, *_wrapped("  ", story)]
            for label, text in details(death).items():
                lines += _wrapped(f"  {label}:".ljust(_LABEL), text)
            lines.append("")
        rows = [LEVEL_COLUMNS, *levels]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        lines.append("")
    return "\n".join(lines) or NO_GAME + "\n"


def _wrapped(start: str, text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent=start, subsequent_indent=" " * len(start))


def as_data(review: Review) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "scores": review.scores,
        "deaths": [_death_data(death) for death in review.deaths],
        "levels": [asdict(level) for level in review.levels],
    }


def _word(member: Enum | None) -> str | None:
    return None if member is None else member.name.lower()


def _runs(inputs: bytes) -> list[tuple[int, str]]:
    return [(len(list(run)), _STICK[switches]) for switches, run in groupby(inputs)]


def _death_data(death: Death) -> dict[str, Any]:
    data: dict[str, Any] = {
        "game": death.game,
        "player": death.player,
        "level": death.level,
        "frame": death.frame,
        "tile": death.tile,
        "caught_by": death.caught_by,
        "kind": None if death.kind is None else death.kind.value,
        "cornered_with": death.cornered_with,
        "approach": _approach_data(death),
        "last_escape": death.last_escape,
        "escape": _runs(death.escape_inputs) or None,
        "mistake": None,
        "words": {
            "what": words.what_happened(death),
            "why": words.why(death),
            "advice": words.advice(death),
        },
    }
    if (mistake := death.mistake) is not None:
        data["mistake"] = {
            "frame": mistake.frame,
            "tile": mistake.tile,
            "taken": _word(mistake.taken),
            "turns": [{"tile": tile, "direction": _word(way)} for tile, way in mistake.turns],
            "inputs": _runs(mistake.inputs),
        }
    return data


def _approach_data(death: Death) -> dict[str, Any]:
    move, decision = death.approach.move, death.approach.move.decision
    candidates = {} if decision is None else decision.candidates
    return {
        "frame": death.approach.frame,
        "tile": move.tile,
        "direction": _word(move.direction),
        "cause": _word(move.cause),
        "reason": None if decision is None else _word(decision.reason),
        "target": None if decision is None else decision.target,
        "distances": {_word(way): distance for way, distance in candidates.items()},
    }
