"""A checksum of a pilot's code, which tells when its recorded games are out of date."""

import ast
import hashlib
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Final

_STANDARD_LIBRARY: Final = sysconfig.get_path("stdlib")
_INSTALLED: Final = {"site-packages", "dist-packages"}


def pilot_digest(name: str) -> str:
    """For a user's pilot, it covers its module and all the user's code that this imports."""
    if ":" not in name:
        # Journals with no digest hold games of a different `search`.
        return "search 2" if name == "search" else ""
    pilot = name.partition(":")[0].removesuffix(".py")
    digest = hashlib.sha256()
    modules = list(_with_parents(pilot))
    for module in modules:  # The list grows as imports are found.
        spec = _users_module(module, pilot)
        if spec is not None and spec.origin is not None:
            code = Path(spec.origin).read_bytes()
            digest.update(code)
            modules += [new for new in dict.fromkeys(_imports(code, spec)) if new not in modules]
    return digest.hexdigest()[:16]


def _with_parents(module: str) -> Iterator[str]:
    parts = module.split(".")
    return (".".join(parts[:count]) for count in range(1, len(parts) + 1))


def _users_module(module: str, pilot: str) -> ModuleSpec | None:
    """None for Python's, Cabinet's and other installed packages, except the pilot's own."""
    package = module.partition(".")[0]
    with suppress(Exception):  # Finding a module runs its parents, and it may be no module at all.
        top = find_spec(package)
        origin = Path(top.origin or "") if top else Path()
        is_library = origin.is_relative_to(_STANDARD_LIBRARY) or _INSTALLED & set(origin.parts)
        if package == pilot.partition(".")[0] or not (is_library or package == "cabinet"):
            spec = find_spec(module)
            return spec if spec and Path(spec.origin or "").is_file() else None
    return None


def _imports(code: bytes, spec: ModuleSpec) -> Iterator[str]:
    """Every module that the code may import, inside functions too."""
    with suppress(SyntaxError, ValueError, ImportError):  # A compiled or broken module has none.
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = ""
                if isinstance(node, ast.ImportFrom):
                    prefix = resolve_name("." * node.level + (node.module or ""), spec.parent) + "."
                for alias in node.names:
                    yield from _with_parents(prefix + alias.name)
