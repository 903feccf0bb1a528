"""Options, settings, controls and the coach's progress.

Each has a small file of its own. Two cabinets therefore never overwrite each other's changes to
different preferences, with no lock, and damage to a file costs one preference.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final
from urllib.parse import quote, unquote

from cabinet.board import Maze, Rules, Settings
from cabinet.formats.files import MEGABYTE
from cabinet.formats.maze_lines import maze_from_lines, maze_to_lines
from cabinet.formats.saved_game import NewerFormat
from cabinet.frontend.options import Options
from cabinet.frontend.saves.files import Files, Kind

VERSION: Final = 1
PROGRESS: Final = "progress "
"""The start of the name of each piece of progress."""
DEALT_MAZE: Final = "dealt maze "
"""The start of the name of each dealt maze. Its code follows."""

_FOLDER: Final = "preferences"
_SUFFIX: Final = ".json"
_MAX_SIZE: Final = MEGABYTE
_MAX_NAME: Final = 100


class Preferences:
    """Whatever is set here is stored at once."""

    def __init__(self, files: Files, overrides: Mapping[str, Any]) -> None:
        """`overrides` are the options that a flag or a link sets for this run only."""
        self._files = files
        self._overrides = dict(overrides)
        self._newer: set[str] = set()
        self._values = self.stored()
        self._update_options()

    def set_option(self, name: str, value: object) -> None:
        self._overrides.pop(name, None)
        self._set(name, value)

    @property
    def bindings(self) -> dict[str, list[str]]:
        """The controls that the player has changed."""
        return dict(self._values.get("bindings", {}))

    @bindings.setter
    def bindings(self, changes: Mapping[str, list[str]]) -> None:
        self._set("bindings", changes)

    @property
    def names(self) -> tuple[str, str]:
        """The names that each player's scores take."""
        return self._values.get("initials") or "1UP", self._values.get("initials 2") or "2UP"

    def set_name(self, player: int, name: str) -> None:
        self._set("initials" if player == 1 else "initials 2", name)

    def settings(self) -> Settings:
        values = self._values
        chosen = {name: values[name] for name in Settings.parameters if name in values}
        if values.get("maze"):
            chosen["maze"] = maze_from_lines(values["maze"])
        return Settings(**chosen, rules=Rules(speed_up=values.get("speed_up", False)))

    def set_setting(self, name: str, value: object) -> None:
        """Store a field of `Settings`, or the rule `speed_up`."""
        if isinstance(value, Maze):
            value = None if value == Settings().maze else maze_to_lines(value)
        self._set(name, value)

    def progress(self, name: str) -> Any:
        """The JSON value that `set_progress` was given, or None."""
        return self._values.get(PROGRESS + name)

    def set_progress(self, name: str, value: object) -> None:
        self._set(PROGRESS + name, value)

    def dealt_maze_codes(self) -> list[str]:
        return [name[len(DEALT_MAZE) :] for name in self._values if name.startswith(DEALT_MAZE)]

    def dealt_maze(self, code: str) -> tuple[str, int, int] | None:
        """Its style, its seed, and its place in the order of dealing."""
        return self._values.get(DEALT_MAZE + code)

    def set_dealt_maze(self, code: str, style: str, seed: int, order: int) -> None:
        self._set(DEALT_MAZE + code, [style, seed, order])

    def refresh(self, *, everything: bool = False) -> None:
        """See other cabinets' progress and mazes. Their options usually wait for a restart."""
        shared = "" if everything else (PROGRESS, DEALT_MAZE)
        self._values |= {k: v for k, v in self.stored().items() if k.startswith(shared)}
        self._update_options()

    def stored(self) -> dict[str, Any]:
        """Every preference by name, as any cabinet last saved it."""
        values = {}
        files, _ = self._files.names(_FOLDER, _SUFFIX)
        for file in sorted(files):
            name = unquote(file[len(_FOLDER) + 1 : -len(_SUFFIX)])
            if (text := self._files.read(file, _MAX_SIZE)) is None:
                continue
            match _json(text):
                case {"version": int(version)} if version > VERSION:
                    self._newer.add(name)
                    self._files.warn_newer(NewerFormat(file))
                case {"version": 1, "value": value} if _is_valid(name, value):
                    values[name] = value
                case _:
                    kept = self._files.set_aside(file, "damaged") or file
                    self._files.warn(file, "A save is damaged.", f"damaged; it is kept as {kept}")
        return values

    def add_missing(self, values: Mapping[str, Any]) -> tuple[int, int, int]:
        """Take those that are not set here. Returns how many were, differ, and are not valid."""
        stored = self.stored()
        valid = {name: value for name, value in values.items() if _is_valid(name, value)}
        missing = valid.keys() - stored.keys()
        for name in missing:
            self._set(name, valid[name])
        different = sum(stored.get(name, value) != value for name, value in valid.items())
        return len(missing), different, len(values) - len(valid)

    def _update_options(self) -> None:
        stored = {name: self._values[name] for name in Options.parameters if name in self._values}
        self.options = Options(**stored | self._overrides)

    def _set(self, name: str, value: object) -> None:
        self._values[name] = value
        self._update_options()
        if name not in self._newer:
            text = json.dumps({"version": VERSION, "value": value}) + "\n"
            self._files.write(f"{_FOLDER}/{_quoted(name)}{_SUFFIX}", text, Kind.PREFERENCE)


def _is_valid(name: str, value: Any) -> bool:
    """A name that this release does not know may have any value, and is kept as it is."""
    if len(_quoted(name)) > _MAX_NAME or len(json.dumps(value)) > _MAX_SIZE // 2:
        return False
    if name in Options.parameters:
        return Options.parameters[name].allows(value)
    if name in Settings.parameters:
        choices = Settings.parameters[name].choices
        return any(value == choice and type(value) is type(choice) for choice in choices)
    if name.startswith(DEALT_MAZE):
        is_triple = isinstance(value, list) and list(map(type, value)) == [str, int, int]
        return is_triple and value[0].isascii() and value[0].isalpha()
    match name:
        case "speed_up":
            return isinstance(value, bool)
        case "maze":
            return value is None or (_is_list_of_text(value) and _is_playable(tuple(value)))
        case "bindings":
            return isinstance(value, dict) and all(map(_is_list_of_text, value.values()))
        case "initials" | "initials 2":
            return isinstance(value, str)
    return True


def _quoted(name: str) -> str:
    return quote(name, safe=" ", errors="replace").replace(".", "%2E")


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


@lru_cache(maxsize=2)
def _is_playable(lines: tuple[str, ...]) -> bool:
    from cabinet.mazes import why_unplayable  # Most runs never need it.

    try:
        return why_unplayable(maze_from_lines(list(lines))) is None
    except ValueError:
        return False
