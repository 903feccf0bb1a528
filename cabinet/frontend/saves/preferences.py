"""Options, settings, controls, progress and generated mazes, and the small files that keep them."""

import json
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Final, NamedTuple

from cabinet.board import Maze, Rules, Settings
from cabinet.formats.files import MEGABYTE
from cabinet.formats.header import NewerVersion, check_version
from cabinet.formats.maze_lines import maze_from_lines, maze_to_lines
from cabinet.formats.saved_game import is_valid
from cabinet.frontend.options import Options
from cabinet.frontend.saves.files import DAMAGED, Files, from_json
from cabinet.frontend.saves.top_ten import maze_code

VERSION: Final = 1
PROGRESS: Final = "progress "
"""The start of the name of each piece of progress."""
GENERATED_MAZE: Final = "dealt maze "
"""The start of the stored name of each generated maze. Its code follows."""

_SUFFIX: Final = ".json"
_MAX_SIZE: Final = MEGABYTE
_MAX_NAME: Final = 100
_SEEDS: Final = 1_000_000
_PARAMETERS: Final = (
    Options.parameters | Settings.parameters | {"speed_up": Rules.parameters["speed_up"]}
)


class JsonFolder:
    """JSON values by name, each in a file of its own.

    So two cabinets need no lock to change different values, and damage to a file costs one value.
    """

    def __init__(
        self, files: Files, folder: str, allows: Callable[[str, Any], bool] = lambda *_: True
    ) -> None:
        self._files = files
        self._folder = folder
        self._allows = allows
        self._newer: set[str] = set()

    def stored(self) -> dict[str, Any]:
        """Every value, as any cabinet last saved it."""
        values = {}
        for file in sorted(self._files.names(self._folder, _SUFFIX)[0]):
            name = _unquoted(file[len(self._folder) + 1 : -len(_SUFFIX)])
            if (text := self._files.read(file, _MAX_SIZE)) is None:
                continue
            try:
                match from_json(text):
                    case {"version": 1, "value": value} if self._is_valid(name, value):
                        values[name] = value
                        continue
                    case {"version": int(version)}:
                        check_version(version, VERSION)
            except NewerVersion as error:
                self._newer.add(name)
                self._files.warn_newer(file, error)
            else:
                kept = self._files.set_aside(file, "damaged") or file
                self._files.warn(file, DAMAGED, f"damaged; it is kept as {kept}")
        return values

    def store(self, name: str, value: object) -> None:
        """A file from a newer Cabinet is never replaced."""
        if name not in self._newer:
            text = json.dumps({"version": VERSION, "value": value}) + "\n"
            self._files.write(f"{self._folder}/{_quoted(name)}{_SUFFIX}", text)

    def add_missing(self, values: Mapping[str, Any]) -> tuple[int, int, int]:
        """Take those that are not set here. Returns how many were, differ, and are not valid."""
        stored = self.stored()
        valid = {name: value for name, value in values.items() if self._is_valid(name, value)}
        missing = valid.keys() - stored.keys()
        for name in missing:
            self.store(name, valid[name])
        different = sum(stored.get(name, value) != value for name, value in valid.items())
        return len(missing), different, len(values) - len(valid)

    def _is_valid(self, name: str, value: Any) -> bool:
        fits = 0 < len(_quoted(name)) <= _MAX_NAME and len(json.dumps(value)) <= _MAX_SIZE // 2
        return fits and self._allows(name, value)


class Preferences(JsonFolder):
    """They are read at the start, and whatever is set here is stored at once."""

    def __init__(self, files: Files, overrides: Mapping[str, Any]) -> None:
        """`overrides` are the options that a flag or a link sets for this run only."""
        super().__init__(files, "preferences", _is_valid_preference)
        self._overrides = dict(overrides)
        self.values = self.stored()
        self._update_options()

    def set_option(self, name: str, value: object) -> None:
        self._overrides.pop(name, None)
        self.store(name, value)

    @property
    def names(self) -> tuple[str, str]:
        """The names that each player's scores take."""
        return self.values.get("initials") or "1UP", self.values.get("initials 2") or "2UP"

    def set_name(self, player: int, name: str) -> None:
        self.store("initials" if player == 1 else "initials 2", name)

    def settings(self) -> Settings:
        values = self.values
        chosen = {name: values[name] for name in Settings.parameters if name in values}
        if values.get("maze"):
            chosen["maze"] = maze_from_lines(values["maze"])
        return Settings(**chosen, rules=Rules(speed_up=values.get("speed_up", False)))

    def set_setting(self, name: str, value: object) -> None:
        """Store a field of `Settings`, or the rule `speed_up`."""
        if isinstance(value, Maze):
            value = None if value == Settings().maze else maze_to_lines(value)
        self.store(name, value)

    def progress(self, name: str) -> Any:
        """The JSON value that `set_progress` was given, or None."""
        return self.values.get(PROGRESS + name)

    def set_progress(self, name: str, value: object) -> None:
        self.store(PROGRESS + name, value)

    def refresh(self, *, everything: bool = False) -> None:
        """See other cabinets' progress and mazes. Their options usually wait for a restart."""
        shared = "" if everything else (PROGRESS, GENERATED_MAZE)
        self.values |= {k: v for k, v in self.stored().items() if k.startswith(shared)}
        self._update_options()

    def store(self, name: str, value: object) -> None:
        self.values[name] = value
        self._update_options()
        super().store(name, value)

    def _update_options(self) -> None:
        stored = {name: self.values[name] for name in Options.parameters if name in self.values}
        self.options = Options(**stored | self._overrides)


class GeneratedMaze(NamedTuple):
    """A generated maze that has been played is known by its style and seed."""

    style: str
    seed: int
    order: int = 0
    """A maze that was generated later has a higher number."""
    code: str = ""
    """A checksum of the maze's rows and zones."""

    @property
    def name(self) -> str:
        return f"{self.style} {self.seed}".capitalize()

    def make(self) -> Maze:
        from cabinet.mazes import generate  # Most runs never need it.

        return generate(self.seed, self.style)


class GeneratedMazes:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def all(self) -> list[GeneratedMaze]:
        """The newest comes first."""
        mazes = (
            GeneratedMaze(*value)._replace(code=name.removeprefix(GENERATED_MAZE))
            for name, value in self._preferences.values.items()
            if name.startswith(GENERATED_MAZE)
        )
        return sorted(mazes, key=lambda maze: -maze.order)

    def find(self, maze: Maze) -> GeneratedMaze | None:
        code = maze_code(maze)
        return next((each for each in self.all() if each.code == code), None)

    def with_names(self, key: str) -> str:
        """A top ten's key as a sentence, with a generated maze's name in place of its code."""

        def named(code: re.Match[str]) -> str:
            return next((maze.name for maze in self.all() if maze.code == code[0]), code[0])

        words = re.sub("(?<=maze )[0-9a-f]{8}", named, key).replace("_", " ")
        return f"{words.capitalize()}." if words else ""

    def add_random(self) -> Maze:
        import random

        from cabinet.mazes import STYLES

        return self.add(random.choice(STYLES), random.randrange(_SEEDS))

    def add(self, style: str, seed: int) -> Maze:
        maze = GeneratedMaze(style, seed).make()
        order = 1 + max((each.order for each in self.all()), default=0)
        self._preferences.store(GENERATED_MAZE + maze_code(maze), [style, seed, order])
        return maze


def _is_valid_preference(name: str, value: Any) -> bool:
    """A name that this release does not know may have any value, and is kept as it is."""
    if name in _PARAMETERS:
        return _PARAMETERS[name].allows(value)
    if name.startswith(GENERATED_MAZE):
        is_triple = isinstance(value, list) and list(map(type, value)) == [str, int, int]
        return is_triple and value[0].isascii() and value[0].isalpha()
    match name:
        case "maze":
            return value is None or (_is_list_of_text(value) and _is_playable(tuple(value)))
        case "bindings":
            return isinstance(value, dict) and all(map(_is_list_of_text, value.values()))
        case "initials" | "initials 2":
            return is_valid(value, str)
    return True


def _quoted(name: str) -> str:
    """As in a URL. Importing `urllib` would add a tenth to what the page compiles at its start."""
    escaped = re.sub(
        rb"[^\w ~-]", lambda byte: b"%%%02X" % byte[0][0], name.encode(errors="replace")
    )
    return escaped.decode()


def _unquoted(name: str) -> str:
    plain = re.sub(
        rb"%([0-9A-F]{2})", lambda code: bytes([int(code[1], 16)]), name.encode(errors="replace")
    )
    return plain.decode(errors="replace")


def _is_list_of_text(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


@lru_cache(maxsize=2)
def _is_playable(lines: tuple[str, ...]) -> bool:
    from cabinet.mazes import why_unplayable  # Most runs never need it.

    try:
        return why_unplayable(maze_from_lines(list(lines))) is None
    except ValueError:
        return False
