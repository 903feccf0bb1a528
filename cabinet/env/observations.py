"""What an agent may be shown of the board."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from cabinet.board import (
    DOT,
    ENERGIZER,
    FIRST_WALL,
    GHOST_NAMES,
    Board,
    Direction,
    Place,
    address_of,
)
from cabinet.render import palette
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.render.pixels import Compositor

Pixels = NDArray[np.uint8]

_RGB: Final = [rgb.to_bytes(3) for rgb in palette.RGB]
_GREY: Final = [bytes([round(0.299 * r + 0.587 * g + 0.114 * b)]) for r, g, b in _RGB]


Observer = Callable[[Board], NDArray[Any]]

OBS_TYPES: Final = ("rgb", "grayscale", "tiles", "state", "ram")
PLANES: Final = ("wall", "dot", "energizer", "fruit", "pacman", *GHOST_NAMES, "blue", "eyes")
"""The planes of the `tiles` observation, in order."""

_COLUMNS, _ROWS = 28, 36
_MAZE_ROWS: Final = slice(2, 34)
_MAZE_ADDRESSES: Final = np.array(
    [[address_of(col, row) for col in range(_COLUMNS)] for row in range(_ROWS)[_MAZE_ROWS]]
)
_FRUIT, _PACMAN, _BLUE, _EYES = map(PLANES.index, ("fruit", "pacman", "blue", "eyes"))

_STEPS: Final = {way: Direction[way.upper()].delta for way in ("up", "right", "left", "down")}
_HEADINGS: Final = tuple((way.delta[0] + 1, way.delta[1] + 1) for way in Direction)
"""Each heading's dx and dy, by the direction's value, because hashing a direction is slow."""
_ACTOR: Final = {"x": 255, "y": 255, "dx": 2, "dy": 2}
_GHOST: Final = {**_ACTOR, "blue": 1, "eyes": 1, "out": 1}
# Each field's largest value, as a byte.
_FIELDS: Final = {
    **{f"pacman_{fact}": most for fact, most in _ACTOR.items()},
    **{f"{fact}_{way}": 1 for way in _STEPS for fact in ("wall", "dot")},
    **{"fright": 255, "scatter": 1, "fruit": 1, "dots_left": 255, "lives": 6, "level": 255},
    **{f"{ghost}_{fact}": most for ghost in GHOST_NAMES for fact, most in _GHOST.items()},
}
STATE_FIELDS: Final = tuple(_FIELDS)
"""The elements of the `state` observation, in order, and the first bytes of `ram`."""
_FIRST_FIELD: Final = {ghost: STATE_FIELDS.index(f"{ghost}_x") for ghost in GHOST_NAMES}
_LARGEST: Final[NDArray[np.float32]] = np.array(list(_FIELDS.values()), np.float32)
_RAM_SIZE: Final = 128


class PixelObserver:
    def __init__(self, *, grey: bool) -> None:
        self.shape = (HEIGHT, WIDTH) if grey else (HEIGHT, WIDTH, 3)
        self._compositor = Compositor(_GREY if grey else _RGB, use_numpy=True)

    def pixels(self, board: Board) -> Pixels:
        """The screen as a new array, which nothing changes afterwards."""
        frame: Pixels = self._compositor.compose(board.picture())
        return frame.reshape(self.shape)


def observer(obs_type: str) -> tuple[Observer, Box]:
    """What makes an observation of this type, and its space."""
    if obs_type in ("rgb", "grayscale"):
        screen = PixelObserver(grey=obs_type == "grayscale")
        return screen.pixels, Box(0, 255, screen.shape, np.uint8)
    if obs_type == "tiles":
        return tile_planes, Box(0, 1, (len(PLANES), _ROWS, _COLUMNS), np.uint8)
    if obs_type == "state":
        return state_vector, Box(0, 1, (len(STATE_FIELDS),), np.float32)
    if obs_type == "ram":
        return ram, Box(0, 255, (_RAM_SIZE,), np.uint8)
    raise ValueError(f"obs_type must be one of {', '.join(OBS_TYPES)}, not {obs_type!r}")


def tile_planes(board: Board) -> NDArray[np.uint8]:
    planes = np.zeros((len(PLANES), _ROWS, _COLUMNS), np.uint8)
    codes = np.frombuffer(board.video_ram, np.uint8).take(_MAZE_ADDRESSES)
    planes[0, _MAZE_ROWS] = codes >= FIRST_WALL
    planes[1, _MAZE_ROWS] = codes == DOT
    planes[2, _MAZE_ROWS] = codes == ENERGIZER
    marks = [(_PACMAN, board.pacman_tile)]
    if board.fruit:
        marks.append((_FRUIT, board.level_fruit.tile))
    for ghost in board.ghosts:
        plane = PLANES.index(ghost.name)
        marks.append((_EYES if ghost.eyes else _BLUE if ghost.blue else plane, ghost.tile))
    for plane, (col, row) in marks:
        # In the tunnel an actor is off the screen, and is marked at the edge.
        planes[plane, row, 0 if col < 0 else col if col < _COLUMNS else -1] = 1
    return planes


def state_vector(board: Board) -> NDArray[np.float32]:
    fields = np.frombuffer(_state(board, len(STATE_FIELDS)), np.uint8)
    return fields.astype(np.float32) / _LARGEST


def ram(board: Board) -> NDArray[np.uint8]:
    return np.frombuffer(_state(board, _RAM_SIZE), np.uint8)


def _state(board: Board, size: int) -> bytearray:
    """The fields as bytes, and then zeros. Those of a ghost that the rules leave out are zeros."""
    pacman, codes = board.pacman, board.video_ram
    col, row = pacman.tile
    fields = [pacman.x + 16, pacman.y - 16, *_HEADINGS[pacman.heading._value_]]
    for dx, dy in _STEPS.values():
        code = codes[address_of(col + dx, row + dy)]
        fields += (code >= FIRST_WALL, code == DOT or code == ENERGIZER)
    fright = min((board.fright.frames_left + 1) // 2, 255) if board.energized else 0
    fields += (fright, board.wave.scatter, board.fruit is not None, min(board.dots_left, 255))
    fields += (min(board.lives, _FIELDS["lives"]), (board.level - 1) & 255)
    for ghost in board.ghosts:
        fields += [0] * (_FIRST_FIELD[ghost.name] - len(fields))
        dx, dy = _HEADINGS[ghost.heading._value_]
        eyes = ghost.eyes
        fields += (ghost.x + 16, ghost.y - 16, dx, dy, ghost.blue and not eyes, eyes)
        fields.append(ghost.place is Place.OUT)
    return bytearray(fields).ljust(size, b"\0")
