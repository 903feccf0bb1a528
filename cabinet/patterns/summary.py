"""A report in words, for the terminal and the map."""

from cabinet.formats.pattern_text import range_words
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.report import Report
from cabinet.patterns.route import SPLIT_SCREEN


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def prize_words(report: Report) -> list[str]:
    """The ghosts are named only if one was eaten."""
    ghosts = f"{report.ghosts} of {counted(report.offered.ghosts, 'ghost')}"
    fruits = f"{report.fruits} of {counted(report.offered.fruits, 'fruit')}"
    return [ghosts, fruits] if report.ghosts else [fruits]


def outcome_words(pattern: Pattern, report: Report) -> str:
    """One sentence."""
    seconds = f"{report.frames / 60:.1f} s ({report.frames:,} frames)"
    *others, last = f"{report.score:,} points", *prize_words(report)
    points = f"{', '.join(others)} and {last}"
    if report.cleared and report.level == SPLIT_SCREEN:
        return f"Every dot of level {report.level} is eaten in {seconds}, with {points}."
    if report.cleared:
        return f"Level {report.level} is cleared in {seconds}, with {points}."
    if report.caught_by is None:
        what = f"the letters run out at tile {report.tile}"
    else:
        letter = f"letter {report.letters} ({pattern.steps[report.letters - 1]})"
        what = f"{report.caught_by.title()} catches Pac-Man at tile {report.tile}, on {letter},"
    left = f"{counted(report.dots_left, 'dot')} left"
    return f"Level {report.level} is not cleared: {what} after {seconds}, with {left}, {points}."


def critical_words(report: Report) -> str:
    """Turns that the same delays spoil stand together, as in `3, 7-9 (2-4 frames late)`."""
    by_delays: dict[tuple[int, ...], list[int]] = {}
    for turn, delays in report.critical.items():
        by_delays.setdefault(delays, []).append(turn)
    return "; ".join(
        f"{range_words(turns, ', ')} ({range_words(delays)} frame{'s' * (delays != (1,))} late)"
        for delays, turns in sorted(by_delays.items())
    )
