"""Saying what to install, before an import fails half-way through the work."""

from importlib.util import find_spec

from cabinet.formats.files import InputError


def require(command: str, extra: str, *modules: str) -> None:
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        advice = f'in Cabinet\'s checkout, run: pip install ".[{extra}]"'
        raise InputError(command, None, f"needs {', '.join(missing)}; {advice}")
