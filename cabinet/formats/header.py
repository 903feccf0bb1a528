"""What text files begin with: a line for the format and its version, then lines of settings."""

from functools import lru_cache
from typing import Any, Final

from cabinet.board import ARCADE_MAZE, MAZE_HEIGHT, MAZE_WIDTH, Maze, Rules, Settings
from cabinet.formats import maze_lines
from cabinet.formats.files import quoted

_PARAMETERS: Final = Settings.parameters | Rules.parameters
NAMES: Final[tuple[str, ...]] = (*_PARAMETERS, "maze", *maze_lines.NAMES)
"""Each word that can begin a line of settings."""

# In a header `#` starts a comment, so a wall is another letter.
_WALL: Final = "X"
_CELLS: Final = f"{_WALL}-.o_"


class NewerVersion(ValueError):
    """A file was written by a later release. Its reader adds the file's name and the line."""


def check_version(version: int, newest: int) -> None:
    """Refuse a version of any format that is later than the newest that this release knows."""
    if version > newest:
        raise NewerVersion(
            f"version {version} is newer than this Cabinet can read ({newest}): upgrade it"
        )


def read_version(given: str, mark: str, newest: int) -> int:
    """The version in a first line such as `cabinet-maze 2`. `given` is what follows the `mark`."""
    digits = given.strip().lstrip("0")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 40):
        raise ValueError(f"bad version {quoted(given)}: the first line should be '{mark} 1'")
    check_version(int(digits), newest)
    return int(digits)


@lru_cache(maxsize=8)
def settings_lines(settings: Settings) -> tuple[str, ...]:
    """A line for each setting and rule that is not the arcade's, then a maze's rows and zones."""
    changes, maze = settings.changes() | settings.rules.changes(), settings.maze
    lines = [f"{name} {word}" for name, word in changes.items()]
    if maze.rows != ARCADE_MAZE.rows:
        lines += [f"maze {row.replace('#', _WALL)}" for row in maze.rows]
    return (*lines, *maze_lines.zone_lines(maze, maze_lines.stored_maze(maze.rows)))


class SettingsReader:
    """Reads what `settings_lines` writes. Each error is a ValueError.

    The maze may have any shape: whatever a board could play, a header can hold.
    """

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        self._rows: list[str] = []
        self._zones = maze_lines.ZoneLines()

    def take(self, name: str, given: str) -> None:
        """Read one line: its first word, which is one of `NAMES`, and the rest of it."""
        given = " ".join(given.split())
        if name == "maze":
            self._take_row(given.lower().replace(_WALL.lower(), _WALL))
        elif name in maze_lines.NAMES:
            self._zones.take(name, given)
        else:
            value = _PARAMETERS[name].parse(given.replace(" /", "/").replace("/ ", "/"))
            if self._values.setdefault(name, value) != value:
                raise ValueError(f"{name} is set twice, the second time to {quoted(given)}")

    def settings(self) -> Settings:
        values = self._values
        rules = Rules(**{name: values[name] for name in Rules.parameters if name in values})
        chosen = {name: values[name] for name in Settings.parameters if name in values}
        return Settings(**chosen, maze=self._maze(), rules=rules)

    def _take_row(self, row: str) -> None:
        if len(self._rows) == MAZE_HEIGHT:
            raise ValueError(f"a maze has {MAZE_HEIGHT} rows, and this is one more")
        how = f"write {_WALL} for a wall and _ for an empty cell"
        if unknown := set(row) - set(_CELLS):
            raise ValueError(f"a maze has no cell {quoted(min(unknown))}: {how}")
        if len(row) != MAZE_WIDTH:
            raise ValueError(f"a maze's row has {MAZE_WIDTH} cells, not {len(row)}: {how}")
        self._rows.append(row.replace(_WALL, "#"))

    def _maze(self) -> Maze:
        if 0 < len(self._rows) < MAZE_HEIGHT:
            raise ValueError(f"a maze has {MAZE_HEIGHT} rows, not {len(self._rows)}")
        return self._zones.applied_to(maze_lines.stored_maze(self._rows or ARCADE_MAZE.rows))
