"""Write a JSON file for each behaviour: initial states, input and results."""

import argparse
from pathlib import Path

from cabinet.cli.output import write_output
from cabinet.formats.files import InputError, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write into"
    )


def run(args: argparse.Namespace) -> int:
    from cabinet.testing import vectors

    if args.output.exists() and not args.output.is_dir():
        raise InputError(args.output, None, "is a file, and the vectors need a folder")
    args.output.mkdir(parents=True, exist_ok=True)
    files = vectors.files()
    for name, text in files.items():
        write_output(args.output / name, text)
    print(printable(f"{args.output}: {len(files)} files of vectors"))
    return 0
