"""Write all that is saved to one file, for `cabinet import` or the web page."""

import argparse
import sys
import time

from cabinet.cli.output import write_output
from cabinet.formats.files import InputError, printable
from cabinet.formats.words import plural
from cabinet.frontend.saves import export
from cabinet.frontend.saves.files import Files
from cabinet.frontend.saves.folder import home, open_home
from cabinet.frontend.saves.saves import Saves


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the file to write (default: cabinet-DATE.json)"
    )


def run(args: argparse.Namespace) -> int:
    saves, path = open_saves(), args.output or time.strftime(export.FILE_NAME)
    write_output(path, export.export(saves))
    print(printable(f"{path}: {plural(len(saves.library.games()), 'game')}"), file=sys.stderr)
    return 0


def open_saves() -> Saves:
    """The player's saves, with warnings on standard error. Raises InputError if unreadable."""
    files = Files(open_home(), lambda _, line: print(printable(line), file=sys.stderr))
    saves = Saves(files, time.time)
    if not saves.library.is_readable:
        raise InputError(home(), None, "the saves cannot be read")
    return saves
