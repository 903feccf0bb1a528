"""Making a scorecard: read the log, judge its lives, and compare it with any replay."""

from collections.abc import Iterable, Iterator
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
from cabinet.testing.scorecard.checks import Check, Occasion, tally
from cabinet.testing.scorecard.choices import Choice, choices
from cabinet.testing.scorecard.comparison import Comparison, compare, find_offset
from cabinet.testing.scorecard.events import event_occasions
from cabinet.testing.scorecard.geometry import title, ways_of
from cabinet.testing.scorecard.levels import assume_first_level, use_logged_levels
from cabinet.testing.scorecard.lives import Life, split_into_lives
from cabinet.testing.scorecard.speeds import speed_findings
from cabinet.testing.scorecard.targeting import Targeting
from cabinet.testing.scorecard.units import Units, converted, find_units
from cabinet.testing.scorecard.waves import wave_occasions

MAX_PIXELS: Final = 16
MAX_FRAMES: Final = 30
_NO_TEST_OF_PLAY: Final = {Behaviour.START, Behaviour.GHOSTS, Behaviour.DIRECTIONS}
_BY_DIFFICULTY: Final = {Behaviour.GHOST_SPEED, Behaviour.PACMAN_SPEED, Behaviour.FRIGHT_TIME}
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
    comparison = Comparison(0, None)
    if replay is None:
        offset = 0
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

    exact_until = 0
    if comparison.compared and not pixels and not frames:
        exact_until = comparison.parting.line if comparison.parting else log.lines[-1]
    findings = [*_ghost_count(log, lives, settings), *_judge(lives, settings, exact_until, notes)]
    tested = {f.behaviour for f in findings if f.verdict != "untested"} - _NO_TEST_OF_PLAY
    if replay is None and (seconds < _FEWEST_SECONDS or not tested):
        raise TraceError(path, None, _TOO_LITTLE)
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
    lives: list[Life], settings: Settings, exact_until: int, notes: list[str]
) -> list[Finding]:
    """Before the line `exact_until`, the log is the same as a replay's."""
    zones = terrain(Game.start(Settings(maze=settings.maze)).board)
    has_levels = any(life.level is not None for life in lives)  # A demo game may have none.
    added = int(any(life.level == 0 for life in lives))
    if has_levels:
        use_logged_levels(lives, settings, added)
        notes += ["The log's levels are taken to count from 0."] * added
    else:
        assume_first_level(lives, settings, set(zones.slow))
        notes.append("The log has no level, so speeds and times are judged only in its first maze.")

    made = [choice for life in lives for choice in choices(life, graph_of(settings.maze))]
    aimed = made if settings.rules.characters == GHOST_NAMES else []
    targeting = Targeting(aimed, settings, set(zones.no_turn))

    def by_level() -> list[Finding]:
        occasions = [
            *event_occasions(lives),
            *wave_occasions(lives, list(targeting.waves())),
            *targeting.occasions(aimed if settings.maze == Settings().maze else []),
            *_shown_by_replay(lives, made, exact_until),
        ]
        return [*speed_findings(lives, set(zones.slow)), *(tally(c, occasions) for c in Check)]

    # The arcade itself has other figures when it is set to hard, and after level 256.
    findings = by_level()
    for name, other, levels in (
        ("on the hard setting", replace(settings, difficulty="hard"), added),
        ("after level 256", settings, 256),
    ):
        if has_levels and _differing(findings) & _BY_DIFFICULTY:
            use_logged_levels(lives, other, levels)
            plain_fit = not _differing(speed_findings(lives[:3], set(zones.slow)))
            if plain_fit and not _differing(found := by_level()):
                notes.append(f"The speeds and times are exactly the arcade's {name}.")
                findings = found
    return [*targeting.findings(), *findings]


def _differing(findings: Iterable[Finding]) -> set[Behaviour]:
    return {finding.behaviour for finding in findings if finding.verdict == "differs"}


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


def _shown_by_replay(lives: list[Life], made: list[Choice], end: int) -> Iterator[Occasion]:
    """The behaviours that need the stick or the board's hidden state, while the games are one."""
    for life in lives if end else ():
        moves = zip(life.rows, map(ways_of, life.steps["pacman"]), strict=True)
        for (_, before), (row, after) in pairwise(move for move in moves if len(move[1]) == 1):
            if before != after and row.line < end:
                yield Occasion(Check.STEERING, True, row)
    for choice in made:
        if choice.state == "blue" and choice.row.line < end:
            yield Occasion(Check.BLUE_TURN, True, choice.row)


def _measured_rules(findings: list[Finding], rules: Rules) -> Rules:
    for finding in reversed(findings):
        if finding.verdict == "differs" and finding.rule:
            change: dict[str, Any] = dict([finding.rule])
            with suppress(ValueError):  # The figure is beyond what the rules can be set to.
                rules = replace(rules, **change)
    return rules
