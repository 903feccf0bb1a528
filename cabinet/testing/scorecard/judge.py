"""Making a scorecard: read the log, judge its lives, and compare it with any replay."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any, Final

from cabinet.board import GHOST_NAMES, Rules, Settings, Tile, level_figures, terrain
from cabinet.formats import clone_log
from cabinet.formats.clone_log import CloneLog
from cabinet.formats.files import StrPath, printable, read_lines
from cabinet.formats.trace_csv import TraceError
from cabinet.formats.words import plural
from cabinet.game import Game
from cabinet.mazes.graph import graph_of
from cabinet.replay import Replay
from cabinet.testing.scorecard import replay_comparison, units
from cabinet.testing.scorecard.behaviours import Finding, Verdict
from cabinet.testing.scorecard.choices import find_choices
from cabinet.testing.scorecard.events import Check, event_cases, tally
from cabinet.testing.scorecard.lives import LoggedLife, split_into_lives, title
from cabinet.testing.scorecard.report import Scorecard, results
from cabinet.testing.scorecard.speeds import measure, speed_findings
from cabinet.testing.scorecard.targeting import Targeting

MAX_PIXELS: Final = 16
MAX_FRAMES: Final = 30
_FEWEST_FRAMES: Final = 180


def scorecard(
    replay: Replay | None,
    path: StrPath,
    *,
    fps: float | None = None,
    hard: bool = False,
    offset: int | None = None,
    pixels: int = 0,
    frames: int = 0,
    partial: bool = False,
) -> Scorecard:
    """Judge the log that a clone wrote. A log that cannot be read or judged is a `TraceError`.

    `fps` is the clone's frame rate. By default it comes from a time column, or is 60. A `hard`
    clone is judged by the arcade's hard setting.

    If the clone was fed a replay's input, that replay adds the first difference between the two
    games. `offset` is then added to the log's frame numbers, and by default is found. A position
    may be out by `pixels`, anything may be early or late by `frames`, and a `partial` log may stop
    during play.
    """
    for name, value, most in (("pixels", pixels, MAX_PIXELS), ("frames", frames, MAX_FRAMES)):
        if not isinstance(value, int) or not 0 <= value <= most:
            raise ValueError(f"{name} must be a whole number from 0 to {most}, not {value!r}")
    if fps is not None and not units.MIN_FPS <= fps <= units.MAX_FPS:
        raise ValueError(f"fps must be from {units.MIN_FPS} to {units.MAX_FPS}, not {fps!r}")
    factory = Settings(difficulty="hard" if hard else "normal")
    settings = factory if replay is None else replay.settings
    graph = graph_of(settings.maze)
    log, notes = _read(path, settings)
    times, is_timed, rate_note = units.find_times(log, fps)
    lives, strays = split_into_lives(log, times, graph, settings)
    played = sum(map(len, lives))
    notes.insert(0, f"Judged {plural(round(played / 60), 'second')} of play.")
    notes += [rate_note, *_number_levels(lives, strays, settings)]
    zones = terrain(Game.start(Settings(maze=settings.maze)).board)
    cases = event_cases(lives)

    parting = None
    if replay is None:
        offset = 0
        if played < _FEWEST_FRAMES:
            cause = "too little play in the arcade's maze: log every frame for some minutes"
            raise TraceError(path, None, cause)
        # A fright of about the right length shows that the rate is right, whatever the speeds.
        frights = (case.right for case in cases if case.check.behaviour == "fright time")
        if not is_timed and all(right is False for right in frights):
            _refuse_other_rate(path, lives, set(zones.slow))
    else:
        if times != log.frames:
            raise TraceError(path, None, "a replay needs a log at 60 frames a second")
        if offset is None:
            first_move = lives[0].rows[0].frame if lives else log.frames[0]
            offset = replay_comparison.find_offset(log, replay, first_move)
        if offset is None:
            raise TraceError(path, None, "nothing to compare: the replay ends before any play")
        same, parting = replay_comparison.compare(log, replay, offset, pixels, frames, partial)
        if not same and not parting:
            cause = f"nothing to compare: with an offset of {offset}, no row falls in play"
            raise TraceError(path, None, cause)
        matches = f"it matches the replay for {plural(same, 'frame')} of play"
        notes.append(f"With {offset} added to the log's frame numbers, {matches}.")

    findings = [*speed_findings(lives, set(zones.slow)), *(tally(check, cases) for check in Check)]
    findings += _ghost_count(log, lives, settings)
    if settings.rules.characters == GHOST_NAMES:
        by_life = (sorted(find_choices(life, graph), key=lambda c: c.frame) for life in lives)
        choices = [choice for choices in by_life for choice in choices]
        findings += Targeting(choices, settings.rules.up_bug, set(zones.no_turn)).findings()
    found = tuple(results(findings, offset))
    rules = _measured_rules(findings, settings.rules)
    return Scorecard(found, offset, rules, tuple(map(printable, notes)), parting)


def _read(path: StrPath, settings: Settings) -> tuple[CloneLog, list[str]]:
    """The log in the board's pixels, and notes on how it was read."""
    with closing(read_lines(path, limit=clone_log.MAX_SIZE, error=TraceError)) as lines:
        log = clone_log.read(lines, path)
    try:
        found = units.find_units(log, graph_of(settings.maze))
    except ValueError as error:
        raise TraceError(path, None, str(error)) from None
    notes = [] if found == units.Units() else [str(found)]
    if log.left_out:
        more = f" and {len(log.left_out) - 12} more" if len(log.left_out) > 12 else ""
        notes.append(f"Columns left out: {', '.join(log.left_out[:12])}{more}.")
    if missing := [c for c in ("level", "score", "fruit", "blinky_look") if c not in log.columns]:
        notes.append(f"Some behaviours are untested for want of a column: {', '.join(missing)}.")
    if log.cut_line:
        notes.append(f"The last row, on line {log.cut_line}, is cut short and is left out.")
    return units.converted(log, found), notes


def _number_levels(
    lives: list[LoggedLife], strays: list[LoggedLife], settings: Settings
) -> Iterator[str]:
    """Give each life its level, counted from 1, and the arcade's figures. Yields the notes."""
    added = int(any(life.level == 0 for life in lives + strays))
    if added:
        yield "The log's levels are taken to count from 0, and are shown from 1."
    for level in dict.fromkeys(life.level for life in strays):
        rows = [life.rows[0] for life in strays if life.level == level]
        part = "Some play" if level is None else f"Play on level {level + added}"
        yield f"{part} is left out, from line {min(rows).line}: it is not in the arcade's maze."
    highest = 0
    for life in sorted(lives + strays, key=lambda life: life.rows[0]):
        if "level" not in life.cells and life.eaten:
            life.level = settings.level  # Without a level, dots are counted only in the first maze.
        if life.level is not None:
            life.level += added
            highest = max(highest, life.level)
            wrapped = 256 if highest >= 255 and life.level < 128 else 0
            life.figures = level_figures(max(life.level + wrapped, 1), settings)


def _refuse_other_rate(path: StrPath, lives: list[LoggedLife], slow_zone: set[Tile]) -> None:
    """A rate is evidently not 60 if Pac-Man and the ghosts are all far too fast or too slow."""
    speeds = measure([life for life in lives if life.figures == lives[0].figures], slow_zone)
    ratios = [speeds[kind].ratio for kind in ("Pac-Man", "ghosts") if kind in speeds]
    if ratios and not (min(ratios) <= 1.35 and max(ratios) >= 0.7):
        cause = f"the actors move {ratios[-1]:.2f} times as far in a frame as the arcade's"
        raise TraceError(path, None, f"{cause}: give the frame rate with --fps or a time column")


def _ghost_count(log: CloneLog, lives: list[LoggedLife], settings: Settings) -> Iterator[Finding]:
    due = settings.rules.playing
    if lives and (missing := [g for g in due if set(log.columns.get(f"{g}_x", [0])) == {None}]):
        text = f"the columns of {' and '.join(map(title, missing))} are empty"
        are_last = due[-len(missing) :] == tuple(missing)
        rule = ("ghosts", len(due) - len(missing)) if are_last else ("without", tuple(missing))
        yield Finding("number of ghosts", "differs", text, lives[0].rows[0], rule)
    else:
        seen = len({ghost for life in lives for ghost in life.ghosts})
        verdict: Verdict = "agrees" if seen == len(due) else "untested"
        yield Finding("number of ghosts", verdict, f"the log has {plural(seen, 'ghost')}")


def _measured_rules(findings: list[Finding], rules: Rules) -> Rules:
    for finding in reversed(findings):
        if finding.verdict == "differs" and finding.rule:
            change: dict[str, Any] = dict([finding.rule])
            with suppress(ValueError):  # The figure is beyond what the rules can be set to.
                rules = replace(rules, **change)
    return rules
