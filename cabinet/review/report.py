"""A review as text, and as data for JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from enum import Enum
from itertools import groupby
from typing import Any, Final

from cabinet.board import Direction, Switch
from cabinet.formats.words import plural
from cabinet.review import words
from cabinet.review.death import Death, Review
from cabinet.timeline import Level

JSON_VERSION: Final = 1
NO_GAME: Final = "No game is played in this replay."
LEVEL_COLUMNS: Final = ("Level", "Time", "Ghosts", "Fruit", "Points", "Most", "Deaths")

_WIDTH: Final = 88
_LABEL: Final = 15
_STICK: Final = {Switch.NONE.value: "none", **{d.switch.value: d.name.lower() for d in Direction}}


def games(review: Review) -> Iterator[tuple[str, dict[str, Death], list[tuple[str, ...]]]]:
    """For each game, its summary, its deaths by their headings, and the rows of its levels."""
    for game, scores in enumerate(review.scores, 1):
        deaths = [death for death in review.deaths if death.game == game]
        points = " and ".join(f"{score:,}" for score in scores)
        summary = f"{points} points, {plural(len(deaths), 'death')}"
        headed = {}
        for number, death in enumerate(deaths, 1):
            player = f"player {death.player}, " if len(scores) == 2 else ""
            headed[f"Death {number}: {player}level {death.level}, frame {death.frame}"] = death
        rows = level_rows([level for level in review.levels if level.game == game])
        yield f"Game {game}: {summary}" if len(review.scores) > 1 else summary, headed, rows


def level_rows(levels: Sequence[Level]) -> list[tuple[str, ...]]:
    """The rows under `LEVEL_COLUMNS`: each player's levels, and then their total."""
    players, rows = sorted({level.player for level in levels}), []
    for player in players:
        own = [level for level in levels if level.player == player]
        whose = f" (player {player})" if len(players) > 1 else ""
        for level in own:
            ghosts = " ".join(map(str, level.ghosts_eaten)) or "0"
            rows.append(_row(f"{level.level}{whose}", [level], ghosts))
        ghosts = str(sum(sum(level.ghosts_eaten) for level in own))
        rows.append(_row(f"Total{whose}", own, ghosts))
    return rows


def _row(name: str, levels: Sequence[Level], ghosts: str) -> tuple[str, ...]:
    figures = [(each.fruit_eaten, each.points, each.most_points, each.deaths) for each in levels]
    totals = [f"{sum(column):,}" for column in zip(*figures, strict=True)]
    return name, words.clock(sum(level.frames for level in levels)), ghosts, *totals


def story(death: Death) -> dict[str, str]:
    """What happened, the advice, the odds if there was a mistake, and the reason."""
    mistake = death.mistake
    return {
        "what": words.what_happened(death),
        "advice": words.advice(death),
        "odds": "" if mistake is None else words.odds(mistake.odds, mistake.exits),
        "why": words.TIPS[death.theme],
    }


def as_text(review: Review) -> str:
    lines = []
    for summary, deaths, levels in games(review):
        lines += [summary, ""]
        for heading, death in deaths.items():
            what, advice, odds, why = story(death).values()
            lines += [heading, *_wrapped("  ", f"{what} {advice}")]
            lines += [*_wrapped("  ", odds), *_wrapped("  ", why)]
            for label, text in words.details(death).items():
                lines += _wrapped(f"  {label}:".ljust(_LABEL), text)
            lines.append("")
        rows = [LEVEL_COLUMNS, *levels]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        lines.append("")
    if any(death.mistake for death in review.deaths):
        lines += [words.SIMULATED, ""]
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
        "kind": death.kind,
        "cornered_with": death.cornered_with,
        "approach": _approach_data(death),
        "last_escape": death.last_escape,
        "escape": None if death.escape_found is None else _runs(death.escape_found.inputs),
        "mistake": None,
        "theme": death.theme,
        "safety": list(death.safety.items()),
        "words": story(death),
    }
    if (mistake := death.mistake) is not None:
        data["mistake"] = {
            "frame": mistake.frame,
            "tile": mistake.tile,
            "taken": _word(mistake.taken),
            "odds": {_word(way): share for way, share in mistake.odds.items()},
            "turns": [{"tile": tile, "direction": _word(way)} for tile, way in mistake.turns],
            "inputs": _runs(mistake.way_out.inputs),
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
