"""Write index.html, which is the whole game for any static host, the few files that let it be
installed and played offline, and cabinet.pyxapp, for `pyxel play`.

Nothing else in the folder is touched. A maze, setting or rule given here is built in: each visit
starts with it.
"""

import argparse
import math
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Final

from cabinet.cli.options import add_settings_flags, settings_from
from cabinet.cli.output import write_output
from cabinet.cli.window_options import add_resources_flag, chosen_resources, drawn_settings
from cabinet.formats.files import MEGABYTE, InputError, printable, read_text, write_atomic

_RECORD: Final = ".cabinet.sha256"
"""The checksums of the last build. Its files are replaced; a user's own or edited one is kept."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("dist"),
        metavar="DIR",
        help="the folder to write them in (default: %(default)s)",
    )
    parser.add_argument(
        "--engine",
        type=Path,
        metavar="FOLDER",
        help="copy the engine beside the page, so that the site asks no other host for anything. "
        "FOLDER is laid out like Pyxel's wasm/, with Pyodide in FOLDER/pyodide/",
    )
    add_resources_flag(parser)
    add_settings_flags(parser)


def run(args: argparse.Namespace) -> int:
    from cabinet.web.build import site

    folder: Path = args.output
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, None, "it is a file, not a folder")
    resources = chosen_resources(args)
    files = site(args.engine, resources, settings_from(args, drawn_settings(args, resources)))
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / _RECORD
    written = read_text(record, limit=MEGABYTE).split() if record.exists() else []
    sizes: Counter[str] = Counter()
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_unedited = path.is_file() and _checksum(path.read_bytes()) in written
        (write_atomic if is_unedited else write_output)(path, content)
        sizes[name.partition("/")[0]] += len(content)
    write_atomic(record, "".join(f"{_checksum(data)}  {name}\n" for name, data in files.items()))
    for name, size in reversed(sizes.items()):
        print(printable(f"{folder / name} ({math.ceil(size / 1000):,} KB)"))
    return 0


def _checksum(content: bytes) -> str:
    return sha256(content).hexdigest()
