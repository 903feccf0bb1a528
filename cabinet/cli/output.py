"""How commands write files: in one step, and never at the cost of the file that was there."""

import errno
import os
import sys
from pathlib import Path

from cabinet.formats.files import InputError, StrPath, keep_old, printable, write_atomic


def check_writable(path: StrPath) -> None:
    """Refuse now a file that could not be written later."""
    file = Path(path)
    folder = file.resolve().parent
    if file.is_dir():
        fault = errno.EISDIR
    elif not file.exists() and not folder.is_dir():
        raise InputError(path, None, "its folder does not exist")
    elif not os.access(file if file.exists() else folder, os.W_OK):
        fault = errno.EACCES
    else:
        return
    raise InputError(path, None, os.strerror(fault))


def keep_old_output(path: StrPath) -> None:
    """For a command that writes later, or many times: check the path, and keep what is there."""
    check_writable(path)
    if (kept := keep_old(path)) is not None:
        print(printable(f"{os.fspath(path)}: the old file is kept as {kept}"), file=sys.stderr)


def write_output(path: StrPath, data: str | bytes) -> None:
    """Write a command's file. A different one that was there is kept beside it."""
    content = data.encode() if isinstance(data, str) else data
    file = Path(path)
    if not (
        file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content
    ):
        keep_old_output(path)
    write_atomic(path, content)
