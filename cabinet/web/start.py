"""The maze, rules and settings that a copy of the app starts with, and its start in a window."""

import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import Final, TypeVar

from cabinet.board import Rules, Settings
from cabinet.formats.files import InputError
from cabinet.frontend.launch import Launch
from cabinet.render.resources import default_resources
from cabinet.replay import Replay

SETTINGS_FILE: Final = Path(__file__).resolve().with_name("settings.replay")
"""`cabinet web` adds it to the app: a replay of no frames."""

_Value = TypeVar("_Value", Settings, Rules)


def built_in_settings() -> Settings:
    if SETTINGS_FILE.exists():
        return Replay.parse(SETTINGS_FILE.read_text("utf-8")).settings
    return Settings(maze=default_resources().maze())


def overlay(own: Settings, stored: Settings) -> Settings:
    """A player's stored settings, changed wherever `own` departs from the arcade."""
    return replace(_overlay(own, stored), rules=_overlay(own.rules, stored.rules))


def _overlay(own: _Value, stored: _Value) -> _Value:
    arcade = type(own)()
    values = {field.name: getattr(own, field.name) for field in fields(own)}
    changes = {name: value for name, value in values.items() if value != getattr(arcade, name)}
    return replace(stored, **changes)


def main() -> int:
    """What Pyxel's own commands run on the desktop."""
    from cabinet.host import window

    try:
        own = built_in_settings()
        window.play(Launch(lambda stored: overlay(own, stored)))
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0
