"""Writes a resource file and its palette file, and keeps an edited pair that they replace."""

import sys
from pathlib import Path

from cabinet.formats.files import free_name, printable, write_atomic
from cabinet.formats.pyxres import check_name, palette_path, palette_text


def write_resources(path: Path, content: bytes, colours: tuple[int, ...]) -> None:
    check_name(path)
    old, new = _read_pair(path), (content, palette_text(colours).encode())
    if any(before and before != after for before, after in zip(old, new, strict=True)):
        # The copies share a name, or the editor would not find the old palette.
        free = (old, (b"", b""))
        kept = Path(free_name(path, lambda name: _read_pair(Path(name)) not in free, tag="old"))
        _write_pair(kept, old)
        print(printable(f"{path}: the old file is kept as {kept}"), file=sys.stderr)
    _write_pair(path, new)


def _read_pair(path: Path) -> tuple[bytes, ...]:
    return tuple(file.read_bytes() if file.exists() else b"" for file in (path, palette_path(path)))


def _write_pair(path: Path, contents: tuple[bytes, ...]) -> None:
    for file, content in zip((path, palette_path(path)), contents, strict=True):
        if content:
            write_atomic(file, content)
