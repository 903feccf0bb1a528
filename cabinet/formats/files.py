"""Reading text files as people save them, and writing files so that none is ever half there."""

import errno
import io
import json
import os
import re
import stat
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Final, TextIO

if TYPE_CHECKING:
    from lzma import LZMAFile

StrPath = str | os.PathLike[str]

MEGABYTE: Final = 1 << 20
MAX_LINE: Final = 65_536
"""The most characters that a line may have."""
MAX_LINES: Final = 6_000_000
"""Room for a line on each frame of 24 hours."""

_WINDOWS_WAITS: Final = (0.002, 0.008, 0.03, 0.06)
_XZ_MARK: Final = b"\xfd7zXZ\0"
# What editors and shells leave in text: byte-order marks, zero-width spaces, the DOS end-of-file
# mark, and the single zero bytes of a line that PowerShell appended in UTF-16.
_INVISIBLE: Final = re.compile("[\ufeff\u200b\x1a]|(?<!\0)\0(?!\0)")


class InputError(ValueError):
    """An error in something that a user wrote. It prints as one line, `FILE:LINE: cause`."""

    def __init__(self, source: StrPath, line: int | None, cause: str) -> None:
        super().__init__(source, line, cause)
        self.source = os.fspath(source)
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        where = self.source if self.line is None else f"{self.source}:{self.line}"
        return printable(f"{where}: {self.cause}")


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would act on written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(word: str) -> str:
    """A user's word, cut short enough to stand in a message."""
    return repr(word if len(word) <= 40 else word[:40] + "...")


def read_lines(
    path: StrPath, *, limit: int, error: type[InputError] = InputError
) -> Generator[tuple[int, str], None, None]:
    """Stream a text file's lines, numbered from 1 and without their endings.

    The file may be UTF-8 or UTF-16, with or without a byte-order mark, and may be packed with xz.
    Bytes of any other encoding become U+FFFD, so they do no harm in a comment. More than `limit`
    characters, `MAX_LINES` lines, or `MAX_LINE` characters in a line, raises `error`.
    """
    with Path(path).open("rb") as file:
        yield from stream_lines(file, path, limit=limit, error=error)


def stream_lines(
    file: io.BufferedReader, source: StrPath, *, limit: int, error: type[InputError] = InputError
) -> Iterator[tuple[int, str]]:
    """`read_lines` for a file that is open."""
    if not file.peek().startswith(_XZ_MARK):
        yield from _lines(_decoded(file), source, limit, error)
        return
    import lzma  # Not every Python is built with it, and playing does not need it.

    try:
        with lzma.LZMAFile(file) as unpacked:
            yield from _lines(_decoded(unpacked), source, limit, error)
    except lzma.LZMAError:
        raise error(source, None, "the xz file is damaged") from None
    except EOFError:
        raise error(source, None, "the xz file is cut short") from None


def split_lines(
    text: str, source: str, *, limit: int, error: type[InputError] = InputError
) -> Iterator[tuple[int, str]]:
    """What `read_lines` would give for a file that is called `source` and holds this text."""
    return _lines(io.StringIO(text, newline=None), source, limit, error)


def read_text(path: StrPath, *, limit: int, error: type[InputError] = InputError) -> str:
    """A small file whole, read as `read_lines` reads it, with a line feed after each line."""
    return "".join(line + "\n" for _, line in read_lines(path, limit=limit, error=error))


def _decoded(file: "io.BufferedReader | LZMAFile") -> TextIO:
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)), "replace")


def _lines(
    text: TextIO, source: StrPath, limit: int, error: type[InputError]
) -> Iterator[tuple[int, str]]:
    with text:
        # Parsing a line costs far more than finding it, so the limits are checked first, whole.
        if text.seekable():
            deque(_blocks(text, source, limit, error), maxlen=0)
            text.seek(0)
        yield from enumerate(chain.from_iterable(_blocks(text, source, limit, error)), 1)


def _blocks(
    text: TextIO, source: StrPath, limit: int, error: type[InputError]
) -> Iterator[list[str]]:
    """The lines, a list at a time, for as long as they are within the limits."""
    size = line_count = 0
    while block := text.read(MAX_LINE):
        if not block.endswith("\n"):
            block += text.readline(MAX_LINE + 1)
        size += len(block)
        if any(mark in block for mark in "\ufeff\u200b\x1a\0"):
            block = _INVISIBLE.sub("", block)
        lines = block.removesuffix("\n").split("\n") if block else []
        line_count += len(lines)
        if size > limit:
            most = f"{limit / MEGABYTE:g} MB" if limit >= MEGABYTE else f"{limit / 1024:g} KB"
            raise error(source, None, f"the file is larger than the limit of {most}")
        if line_count > MAX_LINES:
            raise error(source, None, f"the file is longer than the limit of {MAX_LINES:,} lines")
        if lines and len(lines[-1]) > MAX_LINE:
            cause = f"the line is longer than the limit of {MAX_LINE:,} characters"
            raise error(source, line_count, cause)
        yield lines


def write_atomic(path: StrPath, data: str | bytes, *, sync: bool = True) -> None:
    """Replace a file in one step, so that a reader or a crash finds all of the old or the new.

    Text is written as UTF-8. A link is followed, a file keeps its permissions, and a pipe or a
    device is simply written to. Without `sync` the call does not wait for the disk: the file then
    survives the end of the process, but perhaps not a power cut.
    """
    with replacing(path, sync=sync) as file:
        file.write(data.encode() if isinstance(data, str) else data)


@contextmanager
def replacing(path: StrPath, *, sync: bool = True) -> Iterator[BinaryIO]:
    """`write_atomic` for content that comes in parts. An exception leaves the old file as it is."""
    temporary = f".{Path(path).name[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        with _replacing(Path(path), temporary, sync) as file:
            yield file
    except OSError as error:
        if error.filename is not None and not str(error.filename).endswith(temporary):
            raise
        # Name the user's file, not the temporary one.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def keep_old(path: StrPath) -> Path | None:
    """Copy a file that is about to be replaced, as `game.replay` to `game.old-1.replay`.

    The number is the first that is free, or that of a copy with the same content. Returns the
    copy, or None if there is nothing to lose: no file, an empty one, a pipe or a device. The file
    itself stays, so another program may hold it open, and a write that then fails changes nothing.
    """
    path = Path(path)
    if _is_descriptor(path) or not path.is_file() or not path.stat().st_size:
        return None

    def holds_other_content(name: str) -> bool:
        return os.path.lexists(name) and (Path(name).is_symlink() or not same_content(path, name))

    while True:
        kept = Path(free_name(path, holds_other_content, tag="old"))
        with suppress(FileExistsError):
            _copy_to_new_file(path, kept)
        if not holds_other_content(str(kept)):  # Another program may have taken the name.
            return kept


def free_name(
    path: StrPath, is_taken: Callable[[str], bool] = os.path.lexists, *, tag: str = ""
) -> str:
    """The first name that is not taken of `game.replay`, `game-2.replay`, `game-3.replay`...

    With the tag `old`, they are `game.old-1.replay`, `game.old-2.replay`...
    """
    name = os.fspath(path)
    stem = name.removesuffix(".xz")
    stem = stem.removesuffix(Path(stem).suffix)
    marks = (f".{tag}-{n}" if tag else f"-{n}" if n > 1 else "" for n in count(1))
    names = (stem + mark + name[len(stem) :] for mark in marks)
    return next(each for each in names if not is_taken(each))


def is_temporary(name: str) -> bool:
    """Whether a file's name is that of a write in progress, or of one that was killed."""
    return re.fullmatch(r"\..+\.[0-9a-f]{8}\.tmp", name) is not None


def sync_to_disk(descriptor: int) -> None:
    """Wait until a file or a folder is on the disk. On macOS `fsync` stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Network drives do not have it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def same_content(one: StrPath, other: StrPath) -> bool:
    """Whether both are ordinary files, with the same bytes."""
    import filecmp

    filecmp.clear_cache()  # It would trust a size and a time, which two quick writes can share.
    return Path(one).is_file() and Path(other).is_file() and filecmp.cmp(one, other, shallow=False)


def _copy_to_new_file(path: Path, copy: Path) -> None:
    mode = stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR
    with path.open("rb") as source:
        target = open(copy, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        try:
            with target:
                target.writelines(iter(lambda: source.read(MEGABYTE), b""))
                target.flush()
                sync_to_disk(target.fileno())
        except BaseException:
            copy.unlink()
            raise


def _is_descriptor(path: Path) -> bool:
    """Redirected, /dev/stdout leads to an ordinary file, but one that the shell holds open."""
    return path.as_posix().startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/"))


@contextmanager
def _replacing(path: Path, temporary_name: str, sync: bool) -> Iterator[BinaryIO]:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    if _is_descriptor(path) or (mode is not None and not stat.S_ISREG(mode)):
        with path.open("ab") as stream:
            yield stream
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target = path.resolve()
    temporary = target.with_name(temporary_name)
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # Some file systems have no permissions.
                    temporary.chmod(stat.S_IMODE(mode))
            yield file
            if sync:
                file.flush()
                sync_to_disk(file.fileno())
        _rename(temporary, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def _rename(temporary: Path, target: Path) -> None:
    """Windows refuses while either file is open, as a reader or a virus scanner has it briefly."""
    for wait in _WINDOWS_WAITS:
        try:
            temporary.replace(target)
            return
        except PermissionError as error:
            if not hasattr(error, "winerror"):
                raise
            time.sleep(wait)
    temporary.replace(target)
