"""A checksum of a pilot's code, which tells when its recorded games are out of date."""

import ast
import hashlib
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Final

from cabinet.pilot.user import module_of

_STANDARD_LIBRARY: Final = sysconfig.get_path("stdlib")
_INSTALLED: Final = {"site-packages", "dist-packages"}


def pilot_digest(name: str) -> str:
    """For a user's pilot, it covers its module and all the user's code that this imports."""
    if ":" not in name:
        # Journals with no digest hold games of a different `search`.
        return "search 2" if name == "search" else ""
    pilot = module_of(name)
    digest = hashlib.sha256()
    modules = list(_with_parents(pilot))
    for module in modules:  # The list grows as imports are found.
        if file := users_file(module, pilot):
            digest.update(code := file.read_bytes())
            package = module if file.stem == "__init__" else module.rpartition(".")[0]
            modules += [new for new in dict.fromkeys(_imports(code, package)) if new not in modules]
    return digest.hexdigest()[:16]


def _with_parents(module: str) -> Iterator[str]:
    parts = module.split(".")
    return (".".join(parts[:count]) for count in range(1, len(parts) + 1))


def users_file(module: str, pilot: str) -> Path | None:
    """A module's file, found without running any code, since a user's may never return.

    It is None for Python's, Cabinet's and other installed packages, except the pilot's own.
    """
    package, *parts = module.split(".")
    with suppress(ImportError, ValueError):
        spec = find_spec(package)
        origin = Path((spec and spec.origin) or "")
        is_library = origin.is_relative_to(_STANDARD_LIBRARY) or _INSTALLED & set(origin.parts)
        if package == pilot.partition(".")[0] or not (is_library or package == "cabinet"):
            for part in parts:
                spec = PathFinder.find_spec(
                    part, [*((spec and spec.submodule_search_locations) or ())]
                )
            return file if spec and (file := Path(spec.origin or "")).is_file() else None
    return None


def _imports(code: bytes, package: str) -> Iterator[str]:
    """Every module that the code may import, inside functions too."""
    with suppress(Exception):  # A compiled or broken module has none.
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = ""
                if isinstance(node, ast.ImportFrom):
                    prefix = resolve_name("." * node.level + (node.module or ""), package) + "."
                for alias in node.names:
                    yield from _with_parents(prefix + alias.name)
