"""`cabinet pattern`: check, draw, show and practise patterns. `find` is in `pattern_find`."""

import argparse
import io
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Final

from cabinet.cli import pattern_find
from cabinet.cli.options import Subparsers, add_settings_flags, settings_from, whole_number
from cabinet.cli.output import check_writable, write_output
from cabinet.formats.files import InputError

if TYPE_CHECKING:
    from cabinet.patterns import Pattern, Report

_FILE_HELP: Final = "a pattern file, or letters pasted into a text file"
_OR_SHIPPED: Final = f"{_FILE_HELP} (default: the shipped pattern for --level)"
_MAP_FORMATS: Final = {".png": "PNG", ".pdf": "PDF"}


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "pattern",
        help="check, draw, find and practise patterns",
        description="A pattern is the letters L, R, U and D, one for each junction or corner.",
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    check = commands.add_parser(
        "check",
        help="play a pattern, and count its spoilers",
        description="Play a pattern on --level, or else on the levels that its file names, or on "
        "level 1. The exit code is 0 if it clears, and 1 if it does not.",
    )
    check.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_OR_SHIPPED)
    check.add_argument("-o", "--output", type=Path, metavar="FILE", help="a replay to write")
    check.set_defaults(command=_check)

    draw = commands.add_parser(
        "draw",
        help="make a route map to print",
        description="Make a numbered route map, with the critical turns marked.",
    )
    draw.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_OR_SHIPPED)
    draw.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("pattern.png"),
        metavar="FILE",
        help="a .png or .pdf file to write (default: pattern.png)",
    )
    draw.set_defaults(command=_draw)

    pattern_find.add_parser(commands)

    show = commands.add_parser(
        "show", help="print a shipped pattern", description="Print a shipped pattern's file."
    )
    show.add_argument(
        "--level", type=whole_number(1, 255), default=1, metavar="N", help="1 to 255 (default: 1)"
    )
    show.set_defaults(command=_show)

    practise = commands.add_parser(
        "practise",
        aliases=["practice"],
        help="open the coach",
        description="Open the coach in a window. Coached games set no high score.",
    )
    practise.add_argument("file", type=Path, nargs="?", metavar="FILE", help=_OR_SHIPPED)
    practise.set_defaults(command=_practise)

    for command in (check, draw, practise):
        add_settings_flags(command)


def run(args: argparse.Namespace) -> int:
    return int(args.command(args))


def _pattern(args: argparse.Namespace) -> tuple["Pattern", int]:
    """The pattern under the flags' settings, with its letters checked, and the level to play."""
    from cabinet.patterns import Pattern, shipped

    level: int | None = getattr(args, "level", None)
    if args.file is None and level == 256:
        raise InputError("cabinet pattern", None, "level 256 cannot be cleared: it has no pattern")
    pattern = shipped(level or 1) if args.file is None else Pattern.load(args.file)
    pattern = replace(pattern, settings=replace(settings_from(args, pattern.settings), level=1))
    pattern.check_walls()
    return pattern, pattern.settings_on(level).level


def _check(args: argparse.Namespace) -> int:
    from cabinet.patterns import check
    from cabinet.patterns.search import kinds_of_level

    pattern, level = _pattern(args)
    if args.output is not None:
        check_writable(args.output)
    levels = [level] if hasattr(args, "level") else pattern.levels or [level]
    reports: list[Report] = []
    for kind in kinds_of_level(pattern.settings, levels):
        reports.append(check(pattern, kind[0]))
        print("\n" * (len(reports) > 1) + _report_text(pattern, reports[-1], kind), flush=True)
    shown = next((report for report in reports if not report.cleared), reports[0])
    if args.output is not None:
        write_output(args.output, str(shown.replay))
    return 0 if shown.cleared else 1


def _report_text(pattern: "Pattern", report: "Report", alike: list[int]) -> str:
    from cabinet.formats.pattern_text import range_words
    from cabinet.patterns import survival
    from cabinet.patterns.summary import critical_words, outcome_words

    rows = {}
    if report.cleared:
        every = survival(pattern, report.level)
        some = survival(pattern, report.level, frames=range(1, 5), share=0.1)
        rows = {
            "turns": str(report.turns),
            "spoilers": str(report.spoilers),
            "critical turns": critical_words(report) or "none",
            "survival": f"{some:.0%} with one turn in ten 1-4 frames late, "
            f"{every:.0%} with every turn 0-2 frames late",
        }
        if unused := len(pattern.letters) - report.letters:
            rows["unused letters"] = f"the last {unused}"
    if len(alike) > 1:
        rows["same play on"] = f"levels {range_words(alike)}"
    lines = [
        textwrap.fill(f"{name + ':':16}{words}", 100, subsequent_indent=" " * 16)
        for name, words in rows.items()
    ]
    return "\n".join([outcome_words(pattern, report), *lines])


def _draw(args: argparse.Namespace) -> int:
    from cabinet.patterns import draw

    pattern, level = _pattern(args)
    kind = _MAP_FORMATS.get(args.output.suffix.lower())
    if kind is None:
        raise InputError(args.output, None, "a map's name must end in .png or .pdf")
    check_writable(args.output)
    image, file = draw(pattern, level), io.BytesIO()
    image.save(file, kind, dpi=image.info["dpi"], quality=95)
    write_output(args.output, file.getvalue())
    return 0


def _show(args: argparse.Namespace) -> int:
    from cabinet.patterns.shipped_set import shipped, shipped_texts

    print(shipped_texts()[shipped(args.level)], end="")
    return 0


def _practise(args: argparse.Namespace) -> int:
    from cabinet.frontend.coach.menu import open_coach
    from cabinet.frontend.launch import Launch
    from cabinet.patterns import shipped

    pattern, level = _pattern(args)
    own = None if args.file is None and pattern == shipped(level) else pattern
    asked = level if own is not None or hasattr(args, "level") else None

    from cabinet.host import window

    window.play(Launch(open_screen=lambda ui: open_coach(ui, own, asked)))
    return 0
