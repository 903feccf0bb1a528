"""Check, draw, show and practise patterns.

A pattern is a fixed route: the letters L, R, U and D, one for each junction or corner, and steps
such as 'L@25,8' and 'wait 30'.
"""

import argparse
import io
import sys
import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Final

from cabinet.board import most_points
from cabinet.cli import pattern_find
from cabinet.cli.options import add_settings_flags, settings_from
from cabinet.cli.output import check_writable, write_output
from cabinet.formats.files import InputError, printable, quoted
from cabinet.formats.pattern_text import level_words, range_words
from cabinet.game import Game
from cabinet.patterns import Pattern, Report, check, draw, shipped, survival
from cabinet.patterns.report import critical_words, outcome_words
from cabinet.patterns.shipped_set import GOALS, kinds_of_level, shipped_text

_MAP_FORMATS: Final = {".png": "PNG", ".pdf": "PDF"}
_COMMENTS_SHOWN: Final = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(
        names: str, run: Callable[[argparse.Namespace], int], help: str, more: str
    ) -> argparse.ArgumentParser:
        name, *aliases = names.split()
        description = f"{help.capitalize()}. {more}"
        command = commands.add_parser(name, aliases=aliases, help=help, description=description)
        command.set_defaults(command=run, file=None)
        if run is not _show:
            command.add_argument(
                "file",
                type=Path,
                nargs="?",
                metavar="FILE",
                help="a pattern file, a JSON file, or a route pasted into a text file "
                "(default: the shipped pattern for the flags)",
            )
        command.add_argument(
            "--goal",
            choices=GOALS,
            help=f"which shipped pattern: score takes every point (default: {GOALS[0]})",
        )
        add_settings_flags(command)
        return command

    add(
        "check",
        _check,
        "play a pattern, and count its spoilers",
        "It is played on --level, or else on the levels that its file names, or on level 1. "
        "The exit code is 0 if it clears, and 1 if it does not.",
    ).add_argument("-o", "--output", type=Path, metavar="FILE", help="a replay to write")
    add(
        "draw",
        _draw,
        "make a route map to print",
        "Its turns are numbered, and the critical ones marked.",
    ).add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("pattern.png"),
        metavar="FILE",
        help="a .png or .pdf file to write (default: pattern.png)",
    )
    pattern_find.add_parser(commands)
    add("show", _show, "print a shipped pattern", "--level, --difficulty and --speed-up choose it.")
    add("practise practice", _practise, "open the coach", "A coached game sets no high score.")


def run(args: argparse.Namespace) -> int:
    return int(args.command(args))


def _shipped(args: argparse.Namespace) -> Pattern:
    settings = settings_from(args)
    try:
        return shipped(settings.level, args.goal or GOALS[0], settings)
    except ValueError as error:
        raise InputError("cabinet pattern", None, f"{error}: 'find' searches for more") from None


def _pattern(args: argparse.Namespace) -> tuple[Pattern, int]:
    """The pattern under the flags' settings, with its route checked, and the level to play."""
    pattern = _shipped(args) if args.file is None else Pattern.load(args.file)
    pattern = replace(pattern, settings=replace(settings_from(args, pattern.settings), level=1))
    level = pattern.settings_on(getattr(args, "level", None)).level
    source, _, comments = pattern.origin
    try:
        for each in {level, *pattern.levels[:1], *pattern.levels[-1:]}:
            pattern.route(each)
    except InputError as error:
        # An error is one line, and a comment may be its cause.
        hint = f"; {quoted(comments[0][1])} was read as a comment" if comments else ""
        raise InputError(error.source, error.line, error.cause + hint) from None
    for line, words in comments[:_COMMENTS_SHOWN]:
        note = InputError(source, line, f"read as a comment, not as steps: {quoted(words)}")
        print(note, file=sys.stderr)
    if more := len(comments[_COMMENTS_SHOWN:]):
        print(printable(f"{source}: and {more:,} more in brackets"), file=sys.stderr)
    return pattern, level


def _check(args: argparse.Namespace) -> int:
    pattern, level = _pattern(args)
    if args.output is not None:
        check_writable(args.output)
    levels = [level] if hasattr(args, "level") else pattern.levels or [level]
    reports: list[Report] = []
    for kind in kinds_of_level(pattern.settings, levels):
        if reports:
            print()
        reports.append(check(pattern, kind[0]))
        print(_report_text(pattern, reports[-1], kind, args.goal), flush=True)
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
        most = most_points(Game.start(pattern.settings_on(report.level)).board)
        short = f"not met: {most - report.score:,} of the level's {most:,} points are missed"
        rows["goal"] = "the level's highest score" if report.score == most else short
    if len(alike) > 1:
        rows["same play on"] = level_words(alike)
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
    print(shipped_text(_pattern(args)[0]), end="")
    return 0


def _practise(args: argparse.Namespace) -> int:
    pattern, level = _pattern(args)

    from cabinet.frontend.coach import open_course, open_pattern
    from cabinet.frontend.launch import Launch
    from cabinet.host import window

    is_chosen = (
        args.file is not None or args.goal or hasattr(args, "level") or pattern != shipped(1)
    )
    open_chosen = partial(open_pattern, pattern=pattern, level=level)
    window.play(Launch(open_screen=open_chosen if is_chosen else open_course))
    return 0
