"""File names for tests."""

import re
import zlib
from typing import Final

import pytest

_LONGEST: Final = 120


def name_of(item: pytest.Item) -> str:
    """A test's classes, name and parameters, which are the same however it is run.

    Its node id is not: xdist may add a group to it, and pytest-repeat adds the number of the run.
    """
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    name = item.name
    if hasattr(item, "callspec") and "__pytest_repeat_step_number" in item.callspec.params:
        name = re.sub(r"-?\d+-\d+\]$", "]", name).removesuffix("[]")
    return "::".join([*classes, name])


def file_stem(test: str) -> str:
    """A name that any file system takes. What that loses of the test's is kept as a checksum."""
    stem = re.sub("[^a-z0-9_]+", "-", test.lower()).strip("-")[:_LONGEST]
    return stem if stem == test else f"{stem}-{zlib.crc32(test.encode(errors='replace')):08x}"
