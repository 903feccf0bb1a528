"""File names for tests."""

import re
import zlib
from typing import Final

_LONGEST: Final = 120


def file_stem(test: str) -> str:
    """A name that any file system takes. What that loses of the test's is kept as a checksum."""
    stem = re.sub("[^a-z0-9_]+", "-", test.lower()).strip("-")[:_LONGEST]
    return stem if stem == test else f"{stem}-{zlib.crc32(test.encode(errors='replace')):08x}"
