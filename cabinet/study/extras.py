"""Saying what to install, before an import fails half-way through the work."""

import sys
from importlib.util import find_spec

from cabinet.formats.files import InputError


def require(command: str, extra: str, *modules: str) -> None:
    """The advice names the packages, so it works with or without a checkout."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        advice = f"{sys.executable} -m pip install {' '.join(missing)}"
        raise InputError(command, None, f"needs the {extra!r} extra; to get it, run: {advice}")
