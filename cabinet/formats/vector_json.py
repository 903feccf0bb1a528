"""The JSON of a vector file: one behaviour's cases, for authors of other clones."""

import json
from collections.abc import Sequence
from typing import Any, Final

_WIDTH: Final = 100


def text(
    behaviour: str, rule: str, maze: Sequence[str], cases: list[dict[str, Any]], version: int
) -> str:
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
