"""Write a copy of Cabinet's resource file, and its palette file beside it.

Change it with `pyxel edit FILE`, and use it with --resources FILE.
"""

import argparse
from pathlib import Path

from cabinet.art.output import write_resources
from cabinet.cli.output import check_writable
from cabinet.formats.files import printable
from cabinet.formats.pyxres import palette_path
from cabinet.render.resources import default_resources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("mine.pyxres"),
        metavar="FILE",
        help="the .pyxres to write (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    check_writable(args.output)
    resources = default_resources()
    write_resources(args.output, resources.path.read_bytes(), resources.colours)
    print(printable(f"Wrote {args.output} and {palette_path(args.output)}"))
    return 0
