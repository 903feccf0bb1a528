"""Print each death's mistake with the odds of each way, and each level's points."""

import argparse
import sys
from pathlib import Path

from cabinet.cli.options import add_replay_argument, named_replay
from cabinet.cli.output import check_writable, write_output
from cabinet.formats.files import InputError, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_replay_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the review as JSON")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE.html",
        help="write a page with a picture of each death, instead of printing text",
    )


def run(args: argparse.Namespace) -> int:
    import json

    from cabinet.replay import Replay
    from cabinet.review import report, review

    if args.output is not None:
        if args.output.suffix.lower() not in (".html", ".htm"):
            raise InputError(args.output, None, "-o writes an .html file, so name it that way")
        check_writable(args.output)
    found = review(named_replay(args.replay, Replay.load))
    if args.output is not None:
        from cabinet.review.page import as_html

        write_output(args.output, as_html(found, printable(Path(args.replay).name)))
    if args.json:
        print(json.dumps(report.as_data(found)))
    elif args.output is None:
        sys.stdout.write(report.as_text(found))
    return 0
