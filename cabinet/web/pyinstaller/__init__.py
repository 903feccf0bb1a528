"""A hook for PyInstaller, which `pyxel app2exe` runs. An installed Cabinet registers it."""

from pathlib import Path


def hook_dirs() -> list[str]:
    return [str(Path(__file__).parent)]
