"""How commands write files: in one step, and never at the cost of the file that was there."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cabinet.formats.files import InputError, StrPath, keep_old, printable, replacing, same_content


def check_writable(path: StrPath) -> None:
    """Refuse now a file that could not be written later."""
    file = Path(path)
    folder = file.resolve().parent
    if file.is_dir():
        error = errno.EISDIR
    elif not file.exists() and not folder.is_dir():
        raise InputError(path, None, "its folder does not exist")
    elif not os.access(file if file.exists() else folder, os.W_OK):
        error = errno.EACCES
    else:
        return
    raise InputError(path, None, os.strerror(error))


def keep_old_output(path: StrPath) -> None:
    """For a command that writes later, or many times: check the path, and keep what is there."""
    check_writable(path)
    if (kept := keep_old(path)) is not None:
        print(printable(f"{os.fspath(path)}: the old file is kept as {kept}"), file=sys.stderr)


@contextmanager
def open_output(path: StrPath) -> Iterator[BinaryIO]:
    """`write_output` for content that comes in parts. An exception leaves everything as it was."""
    check_writable(path)
    with replacing(path) as file:
        yield file
        file.flush()
        if not same_content(file.name, path):
            keep_old_output(path)


def write_output(path: StrPath, data: str | bytes) -> None:
    """Write a command's file. A different one that was there is kept beside it."""
    with open_output(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)
