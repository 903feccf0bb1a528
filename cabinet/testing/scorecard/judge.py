"""Making a scorecard: read the log, judge its lives, and compare it with any replay."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any, Final

from cabinet.board import GHOST_NAMES, Rules, Settings, terrain
from cabinet.formats import trace_foreign
from cabinet.formats.files import StrPath, printable, read_lines
from cabinet.formats.trace_csv import TraceError
from cabinet.formats.trace_foreign import ForeignTrace
from cabinet.game import Game
from cabinet.mazes.graph import graph_of
from cabinet.replay import Replay
from cabinet.testing.scorecard.behaviours import Behaviour
from cabinet.testing.scorecard.card import Finding, Scorecard, count, results
from cabinet.testing.scorecard.choices import Choice, choices
from cabinet.testing.scorecard.comparison import Comparison, compare, find_offset
from cabinet.testing.scorecard.events import event_findings
from cabinet.testing.scorecard.geometry import title, ways_of
from cabinet.testing.scorecard.levels import guess_levels, use_logged_levels
from cabinet.testing.scorecard.lives import Life, split_into_lives
from cabinet.testing.scorecard.speeds import speed_findings
from cabinet.testing.scorecard.targeting import Targeting
from cabinet.testing.scorecard.units import Units, converted, find_units
from cabinet.testing.scorecard.waves import Reversals, Waves, reversal_findings, wave_findings

MAX_PIXELS: Final = 16
MAX_FRAMES: Final = 30
_NO_TEST_OF_PLAY: Final = {Behaviour.START, Behaviour.GHOSTS, Behaviour.DIRECTIONS}
_FEWEST_SECONDS: Final = 3
_TOO_LITTLE: Final = (
    "too little play to test any behaviour: log some minutes of play, with a row for every "
    "frame, and the x and y of Pac-Man and the ghosts in pixels"
)


def scorecard(
    replay: Replay | None,
    path: StrPath,
    *,
    offset: int | None = None,
    pixels: int = 0,
    frames: int = 0,
    partial: bool = False,
) -> Scorecard:
    """Judge the log that a clone wrote. A log that cannot be read or judged is a `TraceError`.

    If the clone was fed a replay's input, that replay adds where the two games first part. `offset`
    is then added to the log's frame numbers, and by default is found. A position may be out by
    `pixels`, anything may be early or late by `frames`, and a `partial` log may stop during play.
    """
    for name, value, most in (("pixels", pixels, MAX_PIXELS), ("frames", frames, MAX_FRAMES)):
        if not isinstance(value, int) or not 0 <= value <= most:
            raise ValueError(f"{name} must be a whole number from 0 to {most}, not {value!r}")
    settings = Settings() if replay is None else replay.settings
    log, notes = _read(path, settings)
    lives = split_into_lives(log, settings)
    seconds = sum(map(len, lives)) / 60
    notes.insert(
        0, f"Judged {count(round(seconds), 'second')} of play, in {count(len(lives), 'part')}."
    )
    made = [choice for life in lives for choice in choices(life, graph_of(settings.maze))]
    findings = [*_ghost_count(log, lives, settings), *_judge(lives, made, settings, notes)]

    comparison = Comparison(0, None)
    if replay is None:
        offset = 0
        tested = {f.behaviour for f in findings if f.verdict != "untested"} - _NO_TEST_OF_PLAY
        if seconds < _FEWEST_SECONDS or not tested:
            raise TraceError(path, None, _TOO_LITTLE)
    else:
        if offset is None:
            offset = find_offset(log, replay, lives[0].rows[0].frame if lives else log.frames[0])
        if offset is None:
            cause = "nothing to compare: the replay ends before a game is played"
            raise TraceError(path, None, cause)
        comparison = compare(log, replay, offset, pixels, frames, partial)
        if comparison == (0, None):
            cause = f"nothing to compare: with an offset of {offset}, no row falls in play"
            raise TraceError(path, None, cause)
        same = f"it matches the replay for {count(comparison.compared, 'frame')} of play"
        notes.append(f"With {offset} added to the log's frame numbers, {same}.")
        if not pixels and not frames:
            findings += _shown_by_replay(lives, made, comparison)
    rules = _measured_rules(findings, settings.rules)
    notes = [printable(note) for note in notes]
    return Scorecard(results(findings, offset), offset, rules, tuple(notes), comparison.parting)


def _read(path: StrPath, settings: Settings) -> tuple[ForeignTrace, list[str]]:
    """The log in the board's pixels, and notes on how it was read."""
    with closing(read_lines(path, limit=trace_foreign.MAX_SIZE, error=TraceError)) as lines:
        log = trace_foreign.read(lines, path)
    try:
        units = find_units(log, graph_of(settings.maze))
    except ValueError as error:
        raise TraceError(path, None, str(error)) from None
    notes = [str(units)] * (units != Units())
    if log.left_out:
        more = f" and {len(log.left_out) - 12} more" if len(log.left_out) > 12 else ""
        notes.append(f"Columns left out: {', '.join(log.left_out[:12])}{more}.")
    return converted(log, units), notes


def _judge(
    lives: list[Life], made: list[Choice], settings: Settings, notes: list[str]
) -> Iterator[Finding]:
    zones = terrain(Game.start(Settings(maze=settings.maze)).board)
    slow_zone = set(zones.slow)
    added = int(any(life.level == 0 for life in lives))
    if all(life.level is not None for life in lives):
        use_logged_levels(lives, settings, added)
        notes += ["The log's levels are taken to count from 0."] * added
    else:
        guess_levels(lives, settings, slow_zone)
        notes.append("The log has no level, so each life's is taken to be one that its speeds fit.")

    waves: Waves = []
    targeting = None
    if settings.rules.characters == GHOST_NAMES:
        targeting = Targeting(made, settings, set(zones.no_turn))
        waves = list(targeting.waves())
        yield from targeting.findings()
        if settings.maze == Settings().maze:
            yield from targeting.eyes_finding(made)
    reversals = [Reversals(life) for life in lives]
    yield from reversal_findings(reversals, waves)

    def by_level() -> list[Finding]:
        found = [*speed_findings(lives, slow_zone), *event_findings(lives)]
        found += wave_findings(reversals, waves)
        return found + list(targeting.elroy_finding() if targeting else ())

    # The arcade itself has other figures when it is set to hard, and after level 256.
    findings = by_level()
    for name, other, levels in (
        ("on the hard setting", replace(settings, difficulty="hard"), added),
        ("after level 256", settings, 256),
    ):
        if _speeds_differ(findings) and all("level" in life.cells for life in lives):
            use_logged_levels(lives, other, levels)
            if not any(finding.verdict == "differs" for finding in by_level()):
                notes.append(f"The speeds and times are exactly the arcade's {name}.")
                findings = by_level()
    yield from findings


def _speeds_differ(findings: list[Finding]) -> bool:
    by_level = (Behaviour.GHOST_SPEED, Behaviour.PACMAN_SPEED, Behaviour.FRIGHT_TIME)
    return any(f.verdict == "differs" and f.behaviour in by_level for f in findings)


def _ghost_count(log: ForeignTrace, lives: list[Life], settings: Settings) -> Iterator[Finding]:
    seats = settings.rules.playing
    seen = {ghost for life in lives for ghost in life.ghosts}
    columns = {ghost: log.columns.get(f"{ghost}_x", [0]) for ghost in seats}
    if missing := [g for g, cells in columns.items() if lives and set(cells) == {None}]:
        text = f"the columns of {' and '.join(map(title, missing))} are empty"
        last = seats[-len(missing) :] == tuple(missing)
        rule = ("ghosts", len(seats) - len(missing)) if last else ("without", tuple(missing))
        yield Finding(Behaviour.GHOSTS, "differs", text, lives[0].rows[0], rule)
    elif seen == set(seats):
        yield Finding(Behaviour.GHOSTS, "agrees", f"{len(seen)} ghosts play")


def _shown_by_replay(
    lives: list[Life], made: list[Choice], comparison: Comparison
) -> Iterator[Finding]:
    """The behaviours that need the stick or the board's hidden state, while the games are one."""
    end = comparison.parting.line if comparison.parting else float("inf")
    turns = 0
    for life in lives:
        steps = (
            s for s, row in zip(life.steps["pacman"], life.rows, strict=True) if row.line < end
        )
        ways = [ways for ways in map(ways_of, steps) if len(ways) == 1]
        turns += sum(before != after for before, after in pairwise(ways))
    blue = sum(choice.state == "blue" and choice.row.line < end for choice in made)
    for behaviour, number in ((Behaviour.STEERING, turns), (Behaviour.FRIGHT_TURNS, blue)):
        if number >= 10 and comparison.compared:
            yield Finding(behaviour, "agrees", f"{number} turns are the same as the replay's")


def _measured_rules(findings: list[Finding], rules: Rules) -> Rules:
    for finding in reversed(findings):
        if finding.verdict == "differs" and finding.rule:
            change: dict[str, Any] = dict([finding.rule])
            with suppress(ValueError):  # The figure is beyond what the rules can be set to.
                rules = replace(rules, **change)
    return rules
