"""Add what is new in an export.

Nothing that is saved here is lost, and importing a file twice adds nothing twice.
"""

import argparse

from cabinet.cli.export import open_saves
from cabinet.frontend.saves import export


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from `cabinet export` or the web page")


def run(args: argparse.Namespace) -> int:
    content, saves = export.read_file(args.file), open_saves()
    print(export.import_export(saves, content, args.file))
    return 2 if saves.has_unsaved else 0
