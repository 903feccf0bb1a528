"""`cabinet import`: add an export to what is saved."""

import argparse

from cabinet.cli.export import open_saves
from cabinet.cli.options import Subparsers


def add_parser(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser(
        "import",
        help="add the games, scores and settings of an export",
        description="Add what is new in an export. Nothing that is saved here is lost, and "
        "importing a file twice adds nothing twice.",
    )
    parser.add_argument("file", metavar="FILE", help="from `cabinet export` or the web page")


def run(args: argparse.Namespace) -> int:
    from cabinet.frontend.saves import export

    content, saves = export.read_file(args.file), open_saves()
    print(export.import_export(saves, content, args.file))
    return 2 if saves.has_unsaved else 0
