"""What a flag or a study may give for a maze: a file, `arcade`, or a style and a seed."""

import re
from pathlib import Path
from typing import Final

from cabinet.board import ARCADE_MAZE, Maze
from cabinet.mazes.files import load
from cabinet.mazes.generator import STYLES, generate

_GENERATED: Final = re.compile(rf"({'|'.join(STYLES)})[- ]([0-9]{{1,40}})")


def style_and_seed(name: str, folder: Path = Path()) -> tuple[str, int] | None:
    """The style and seed in a name such as `tunnels-482113`, unless a file has that name."""
    generated = _GENERATED.fullmatch(name.lower())
    if generated is None or (folder / name).is_file():
        return None
    return generated[1], int(generated[2])


def built_in(name: str, folder: Path = Path()) -> Maze | None:
    """The maze that `arcade` or a style and seed name, unless the folder has such a file."""
    if (generated := style_and_seed(name, folder)) is not None:
        style, seed = generated
        return generate(seed, style)
    return ARCADE_MAZE if name.lower() == "arcade" and not (folder / name).is_file() else None


def find(name: str, folder: Path = Path()) -> Maze:
    """A built-in maze, or the one in a file. An error in the file is a `MazeError`."""
    return built_in(name, folder) or load(folder / name)
