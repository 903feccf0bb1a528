"""`cabinet pattern find`: search for a forgiving pattern."""

import argparse
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from cabinet.board import ARCADE_MAZE, Settings
from cabinet.cli.options import Subparsers, add_settings_flags, cores, settings_from, whole_number
from cabinet.cli.output import check_writable, keep_old_output
from cabinet.formats import pattern_text
from cabinet.formats.files import write_atomic
from cabinet.formats.words import plural
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.report import prize_words
from cabinet.patterns.search import TRIES, WIDTH, Found, check_levels, search
from cabinet.patterns.shipped_set import GOALS


def add_parser(commands: Subparsers) -> None:
    parser = commands.add_parser(
        "find",
        help="search for a forgiving pattern",
        description="Search for a pattern that clears with both fruits, the fewest spoilers and "
        "the fewest and easiest turns. Ctrl-C stops the search, and keeps the best so far.",
        conflict_handler="resolve",
    )
    add_settings_flags(parser)
    parser.add_argument(
        "--level",
        "--levels",
        dest="levels",
        type=_levels,
        default=(1,),
        metavar="N",
        help="a level, or several for one pattern to clear, as in 5,7-8 (default: 1)",
    )
    parser.add_argument(
        "--goal",
        choices=GOALS,
        default=GOALS[0],
        help="clear eats no ghost, and score as many as it can (default: %(default)s)",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="the file to write (default: print it)"
    )
    usual = {"tries": f"one a core, and at least {TRIES}", "jobs": "all cores"}
    for flag, least, most, default, meaning in (
        ("seed", 0, 2**32 - 1, 0, "decides the search, and the turns of a random ghost"),
        ("tries", 1, 10_000, max(cores(), TRIES), "searches, of which the best is kept"),
        ("width", 1, 100_000, WIDTH, "routes that a search keeps: more is slower and better"),
        ("jobs", 1, 1024, cores(), "processes to search with; the pattern is the same for any N"),
    ):
        parser.add_argument(
            f"--{flag}",
            type=whole_number(least, most),
            default=default,
            metavar="N",
            help=f"{meaning} (default: {usual.get(flag, default)})",
        )
    parser.set_defaults(command=_find)


def _levels(words: str) -> tuple[int, ...]:
    try:
        levels = pattern_text.parse_levels(words)
        check_levels(levels)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return levels


def _settings(args: argparse.Namespace) -> Settings:
    settings = settings_from(args)
    if "random" not in settings.rules.characters:
        return settings
    return replace(settings, rules=replace(settings.rules, seed=args.seed))


def _find(args: argparse.Namespace) -> int:
    if args.output is not None:
        check_writable(args.output)
    options = {name: getattr(args, name) for name in ("goal", "seed", "tries", "width", "jobs")}
    began, text = time.monotonic(), ""
    print(f"Searching: a quick look, then {args.tries} at width {args.width}.", file=sys.stderr)
    try:
        with closing(search(args.levels, _settings(args), **options)) as steps:
            for done, best in enumerate(steps):
                if best is not None and args.output is not None and not text:
                    keep_old_output(args.output)
                figures = "nothing clears yet" if best is None else _figures(best)
                if best is not None:
                    pattern = best.pattern
                    comment = f"{figures}\n{_command(pattern, done, args) if done else ''}"
                    text = pattern_text.write(pattern.steps, args.levels, pattern.settings, comment)
                if text and args.output is not None:
                    write_atomic(args.output, text)
                minutes, seconds = divmod(int(time.monotonic() - began), 60)
                step = f"try {done} of {args.tries}" if done else "quick look"
                print(f"{minutes:3}:{seconds:02}  {step}  {figures}", file=sys.stderr)
    except KeyboardInterrupt:
        kept = "The best so far is kept." if text else "No pattern had been found yet."
        print(f"Stopped. {kept}", file=sys.stderr)
        raise
    finally:
        if args.output is None:
            print(text, end="")
    if not text:
        print("No pattern was found: try a greater --width, or fewer levels.", file=sys.stderr)
    return 0 if text else 1


def _command(pattern: Pattern, tries: int, args: argparse.Namespace) -> str:
    """The command that finds the same pattern again."""
    settings = pattern.settings
    flags = {"level": pattern_text.range_words(pattern.levels)}
    if args.goal != GOALS[0]:
        flags["goal"] = args.goal
    flags |= settings.changes() | settings.rules.changes()
    flags |= {"seed": args.seed, "width": args.width, "tries": str(tries)}
    words = ["cabinet pattern find"]
    for name, value in flags.items():
        flag, word = name.replace("_", "-"), str(value).replace(" ", ",")
        words.append({"true": f"--{flag}", "false": f"--no-{flag}"}.get(word, f"--{flag} {word}"))
    return " ".join(words) + ("" if settings.maze == ARCADE_MAZE else " --maze (the one below)")


def _figures(found: Found) -> str:
    """The spoilers are summed over its kinds of level, and the prizes are the fewest on any."""
    worst = min(found.reports, key=lambda report: (report.fruits, report.ghosts))
    counts = plural(worst.turns, "turn"), plural(found.spoilers, "spoiler")
    return ", ".join([*counts, *prize_words(worst)])
