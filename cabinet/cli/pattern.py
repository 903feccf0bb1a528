"""`cabinet pattern`: check, draw, show and practise patterns. `find` is in `pattern_find`."""

import argparse
import io
import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import Final

from cabinet.cli import pattern_find
from cabinet.cli.options import Subparsers, add_settings_flags, settings_from, whole_number
from cabinet.cli.output import check_writable, write_output
from cabinet.formats.files import InputError, printable, quoted
from cabinet.formats.pattern_text import range_words
from cabinet.patterns import Pattern, Report, check, draw, shipped, survival
from cabinet.patterns.search import kinds_of_level
from cabinet.patterns.shipped_set import GOALS, shipped_texts
from cabinet.patterns.summary import critical_words, outcome_words

_FILE_HELP: Final = "a pattern file, a JSON file, or a route pasted into a text file"
_OR_SHIPPED: Final = f"{_FILE_HELP} (default: the shipped pattern for --level and --goal)"
_MAP_FORMATS: Final = {".png": "PNG", ".pdf": "PDF"}
_COMMENTS_SHOWN: Final = 20


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "pattern",
        help="check, draw, find and practise patterns",
        description="A pattern is a fixed route: the letters L, R, U and D, one for each junction "
        "or corner, and steps such as 'L@25,8' and 'wait 30'.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    check_parser = commands.add_parser(
        "check",
        help="play a pattern, and count its spoilers",
        description="Play a pattern on --level, or else on the levels that its file names, or on "
        "level 1. The exit code is 0 if it clears, and 1 if it does not.",
    )
    check_parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_OR_SHIPPED)
    check_parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a replay to write")
    check_parser.set_defaults(command=_check)

    draw_parser = commands.add_parser(
        "draw",
        help="make a route map to print",
        description="Make a numbered route map, with the critical turns marked.",
    )
    draw_parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_OR_SHIPPED)
    draw_parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("pattern.png"),
        metavar="FILE",
        help="a .png or .pdf file to write (default: pattern.png)",
    )
    draw_parser.set_defaults(command=_draw)

    pattern_find.add_parser(commands)

    show_parser = commands.add_parser(
        "show", help="print a shipped pattern", description="Print a shipped pattern's file."
    )
    show_parser.add_argument(
        "--level", type=whole_number(1, 256), default=1, metavar="N", help="1 to 256 (default: 1)"
    )
    show_parser.set_defaults(command=_show)

    practise_parser = commands.add_parser(
        "practise",
        aliases=["practice"],
        help="open the coach",
        description="Open the coach in a window. Coached games set no high score.",
    )
    practise_parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_OR_SHIPPED)
    practise_parser.set_defaults(command=_practise)

    for command in (check_parser, draw_parser, practise_parser):
        add_settings_flags(command)
    for command in (check_parser, draw_parser, show_parser, practise_parser):
        command.add_argument(
            "--goal",
            choices=GOALS,
            help=f"which shipped pattern: score also eats every ghost (default: {GOALS[0]})",
        )


def run(args: argparse.Namespace) -> int:
    return int(args.command(args))


def _shipped(args: argparse.Namespace) -> Pattern:
    level, goal = getattr(args, "level", 1), args.goal or GOALS[0]
    try:
        return shipped(level, goal)
    except ValueError as error:
        advice = f"search with 'cabinet pattern find --level {level} --goal {goal}'"
        raise InputError("cabinet pattern", None, f"{error}: {advice}") from None


def _pattern(args: argparse.Namespace) -> tuple[Pattern, int]:
    """The pattern under the flags' settings, with its route checked, and the level to play."""
    pattern = _shipped(args) if args.file is None else Pattern.load(args.file)
    pattern = replace(pattern, settings=replace(settings_from(args, pattern.settings), level=1))
    level = pattern.settings_on(getattr(args, "level", None)).level
    source, _, comments = pattern.origin
    notes = [
        str(InputError(source, line, f"read as a comment, not as steps: {quoted(words)}"))
        for line, words in comments[:_COMMENTS_SHOWN]
    ]
    if more := len(comments[_COMMENTS_SHOWN:]):
        notes.append(printable(f"{source}: and {more:,} more in brackets"))
    try:
        for each in {level, *pattern.levels[:1], *pattern.levels[-1:]}:
            pattern.route(each)
    except InputError as error:
        # An error is one line, and a comment may be its cause.
        if not comments:
            raise
        hint = f"{quoted(comments[0][1])} was read as a comment"
        raise InputError(error.source, error.line, f"{error.cause}; {hint}") from None
    print(*notes, sep="\n", end="\n" * bool(notes), file=sys.stderr)
    return pattern, level


def _check(args: argparse.Namespace) -> int:
    pattern, level = _pattern(args)
    if args.output is not None:
        check_writable(args.output)
    levels = [level] if hasattr(args, "level") else pattern.levels or [level]
    reports: list[Report] = []
    for kind in kinds_of_level(pattern.settings, levels):
        reports.append(check(pattern, kind[0]))
        text = _report_text(pattern, reports[-1], kind, args.goal)
        print("\n" * (len(reports) > 1) + text, flush=True)
    shown = next((report for report in reports if not report.cleared), reports[0])
    if args.output is not None:
        write_output(args.output, str(shown.replay))
    return 0 if shown.cleared else 1


def _report_text(pattern: Pattern, report: Report, alike: list[int], goal: str | None) -> str:
    rows = {}
    if report.cleared:
        every = survival(pattern, report.level)
        some = survival(pattern, report.level, frames=range(1, 5), share=0.1)
        rows = {
            "turns": str(report.turns),
            "spoilers": str(report.spoilers),
            "critical turns": critical_words(report) or "none",
            "quick turns": range_words(report.quick, ", "),
            "timed turns": range_words(report.timed, ", "),
            "survival": f"{some:.0%} with one turn in ten 1-4 frames late, "
            f"{every:.0%} with every turn 0-2 frames late",
        }
        if unused := len(pattern.steps) - report.letters:
            rows["unused letters"] = f"the last {unused}"
    if goal == "score":
        is_met = report.cleared and (report.fruits, report.ghosts) == report.offered
        eaten = f"{report.ghosts} of {report.offered.ghosts} ghosts are eaten"
        rows["goal"] = "the level's highest score" if is_met else f"not met: {eaten}"
    if len(alike) > 1:
        rows["same play on"] = f"levels {range_words(alike)}"
    lines = [
        textwrap.fill(f"{name + ':':16}{words}", 100, subsequent_indent=" " * 16)
        for name, words in rows.items()
        if words
    ]
    return "\n".join([outcome_words(pattern, report), *lines])


def _draw(args: argparse.Namespace) -> int:
    kind = _MAP_FORMATS.get(args.output.suffix.lower())
    if kind is None:
        raise InputError(args.output, None, "a map's name must end in .png or .pdf")
    check_writable(args.output)
    image, file = draw(*_pattern(args)), io.BytesIO()
    image.save(file, kind, dpi=image.info["dpi"], quality=95)
    write_output(args.output, file.getvalue())
    return 0


def _show(args: argparse.Namespace) -> int:
    print(shipped_texts(args.goal or GOALS[0])[_shipped(args)], end="")
    return 0


def _practise(args: argparse.Namespace) -> int:
    from cabinet.frontend.coach.menu import open_coach
    from cabinet.frontend.launch import Launch

    pattern, level = _pattern(args)
    own = None if args.file is None and pattern == _shipped(args) else pattern
    asked = level if own is not None or hasattr(args, "level") or args.goal else None

    from cabinet.host import window

    window.play(Launch(open_screen=lambda ui: open_coach(ui, own, asked, args.goal)))
    return 0
