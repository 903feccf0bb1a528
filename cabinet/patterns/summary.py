"""A report in words, for the terminal and the map."""

from cabinet.formats.pattern_text import range_words
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.report import Report


def outcome_words(pattern: Pattern, report: Report) -> str:
    """One sentence."""
    seconds = f"{report.frames / 60:.1f} s ({report.frames:,} frames)"
    points = f"{report.score:,} points and {report.fruits} of 2 fruits"
    if report.cleared:
        return f"Level {report.level} is cleared in {seconds}, with {points}."
    left = f"{report.dots_left} dot{'s' * (report.dots_left != 1)} left"
    if report.caught_by is None:
        what = f"the letters run out at tile {report.tile}"
    else:
        letter = f"letter {report.letters} ({pattern.letters[report.letters - 1]})"
        what = f"{report.caught_by.title()} catches Pac-Man at tile {report.tile}, on {letter},"
    return f"Level {report.level} is not cleared: {what} after {seconds}, with {left}, {points}."


def critical_words(report: Report) -> str:
    """Turns that the same delays spoil stand together, as in `3,7-9 (2-4 frames late)`."""
    by_delays: dict[tuple[int, ...], list[int]] = {}
    for turn, delays in report.critical.items():
        by_delays.setdefault(delays, []).append(turn)
    return "; ".join(
        f"{range_words(turns).replace(',', ', ')} "
        f"({range_words(delays)} frame{'s' * (delays != (1,))} late)"
        for delays, turns in sorted(by_delays.items())
    )
