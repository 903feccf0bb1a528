"""`cabinet web`: the game as one page."""

import argparse
from pathlib import Path

from cabinet.cli.options import Subparsers
from cabinet.formats.files import printable


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "web",
        help="build the game as one web page",
        description="Write index.html, which is the whole game for any static host, and "
        "cabinet.pyxapp, for `pyxel play`. Nothing else in the folder is touched.",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("dist"),
        metavar="DIR",
        help="the folder to write them in (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.web.build import build

    for path in build(args.output):
        print(printable(f"{path} ({path.stat().st_size / 1000:.0f} KB)"))
    return 0
