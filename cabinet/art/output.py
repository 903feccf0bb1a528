"""Writes a resource file and its palette file, and keeps an edited pair that they replace."""

import sys
from itertools import count
from pathlib import Path

from cabinet.formats.files import printable, write_atomic
from cabinet.formats.pyxres import check_name, palette_path, palette_text


def write_resources(path: Path, content: bytes, colours: tuple[int, ...]) -> None:
    check_name(path)
    old, new = _read_pair(path), (content, palette_text(colours).encode())
    if any(before and before != after for before, after in zip(old, new, strict=True)):
        # The copies share a name, or the editor would not find the old palette.
        names = (path.with_stem(f"{path.stem}.old-{number}") for number in count(1))
        kept = next(name for name in names if _read_pair(name) in (old, (b"", b"")))
        _write_pair(kept, old)
        print(printable(f"{path}: the old file is kept as {kept}"), file=sys.stderr)
    _write_pair(path, new)


def _read_pair(path: Path) -> tuple[bytes, ...]:
    return tuple(file.read_bytes() if file.exists() else b"" for file in (path, palette_path(path)))


def _write_pair(path: Path, contents: tuple[bytes, ...]) -> None:
    for file, content in zip((path, palette_path(path)), contents, strict=True):
        if content:
            write_atomic(file, content)
