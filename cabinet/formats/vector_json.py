"""The JSON of a vector file: one behaviour's cases, for authors of other clones."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Final, NamedTuple

_WIDTH: Final = 100


class Vector(NamedTuple):
    """One case. `input` is runs of a stick direction, or "none", and a count of frames."""

    name: str
    initial: dict[str, Any]
    input: Sequence[tuple[str, int]]
    expected: dict[str, Any]


def text(
    behaviour: str, rule: str, maze: Sequence[str], vectors: Iterable[Vector], version: int
) -> str:
    cases = [
        {**case._asdict(), "input": [{"stick": way, "frames": n} for way, n in case.input]}
        for case in vectors
    ]
    header = {"format": "cabinet-vectors", "version": version, "behaviour": behaviour, "rule": rule}
    return _indented({**header, "cases": cases, "maze": maze}, "") + "\n"


def _indented(value: Any, indent: str) -> str:
    """As `json.dumps` with an indent, but what is short, or a list of tiles, stays on one line."""
    line = json.dumps(value)
    inner = indent + "  "
    if len(indent + line) <= _WIDTH:
        return line
    if isinstance(value, dict):
        items = (f"{inner}{json.dumps(key)}: {_indented(value[key], inner)}" for key in value)
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and isinstance(value[0], dict | str):
        return "[\n" + ",\n".join(inner + _indented(item, inner) for item in value) + f"\n{indent}]"
    return line
