"""The timers and counters that the screen does not show, as values."""

from typing import Final, NamedTuple

from cabinet.board.hardware import screen
from cabinet.board.hardware.geometry import MAZE_CELLS, Tile
from cabinet.board.rules.actors import BLINKY, WAITING
from cabinet.board.rules.house import SHARED_LIMITS
from cabinet.board.rules.scoring import FRUIT_X, FRUIT_Y
from cabinet.board.rules.state import NEVER, State
from cabinet.board.rules.tables import fruit_of

_FRUIT_TILE: Final = (FRUIT_X >> 3, FRUIT_Y >> 3)


class Wave(NamedTuple):
    """The ghosts' alternation of scatter and chase. It starts again with each life."""

    number: int
    """The first wave is number 1."""
    scatter: bool
    frames_left: int | None
    """The time stands still while Pac-Man is energized, and is None in the last wave."""


class Fright(NamedTuple):
    """The energizer's timer. It stands still while a ghost is being eaten."""

    frames_left: int
    half_steps_left: int
    """The timer itself, which counts twice in a frame."""
    ghosts_eaten: int
    """The ghosts eaten on this energizer."""
    length: int
    """The frames that an energizer lasts on this level. At 0, no ghost can be eaten."""


class Elroy(NamedTuple):
    """Blinky's two faster speeds, late in a level."""

    stage: int
    """0, 1 or 2."""
    dots_to_next: int | None
    """The count is None at stage 2, and stays at 0 while Clyde waits or Blinky is not out."""


class Count(NamedTuple):
    value: int
    limit: int


class House(NamedTuple):
    """The counters that let the ghosts out of the house."""

    shared: bool
    """Whether one dot counter serves them all, as it does after a death."""
    dots: tuple[Count | None, ...]
    """In the order of `Board.ghosts`, the dot counter that each is waiting on, if any."""
    idle: Count
    """Frames without a dot. At the limit, the first waiting ghost leaves."""


class Fruit(NamedTuple):
    """A level's fruit, whether or not it is on show."""

    name: str
    points: int
    tile: Tile
    frames_left: int | None
    """How many more frames it stays if it is not eaten. None when it is not on show."""
    due_at: tuple[int, ...]
    """The values of `dots_eaten` that bring it out, less those that already have."""


def wave(state: State) -> Wave:
    life = state.life
    left = None if life.wave_end == NEVER else life.wave_end - life.wave_frames
    return Wave(life.wave + 1, not life.wave & 1, left)


def fright(state: State) -> Fright:
    life = state.life
    length = life.difficulty.fright // 2
    return Fright((life.fright + 1) // 2, life.fright, life.ghosts_eaten, length)


def elroy(state: State) -> Elroy:
    life, eaten = state.life, state.player.progress.eaten
    return Elroy(life.elroy, None if life.elroy_at == NEVER else max(life.elroy_at - eaten, 0))


def house(state: State) -> House:
    life, progress = state.life, state.player.progress
    dots: list[Count | None] = []
    for ghost in life.ghosts:
        seat = ghost.seat
        if ghost.place != WAITING or seat == BLINKY:
            dots.append(None)
        elif progress.died_here:
            dots.append(Count(life.shared_counter, SHARED_LIMITS[seat]))
        else:
            dots.append(Count(progress.counters[seat], life.difficulty.release_at[seat]))
    return House(progress.died_here, tuple(dots), Count(life.idle, life.difficulty.idle_limit))


def fruit(state: State) -> Fruit:
    name, points = fruit_of(state.player.level())
    left = min(state.fruit_timers) - state.frame if state.life.fruit else None
    seen = state.player.progress.fruits_seen
    due = [dots for which, dots in enumerate(state.setup.layout.fruit_at) if not seen >> which & 1]
    return Fruit(name, points, _FRUIT_TILE, left, tuple(due))


def dots(state: State) -> tuple[Tile, ...]:
    return _tiles_showing(state.memory, screen.DOT, screen.ENERGIZER)


def energizers(state: State) -> tuple[Tile, ...]:
    return _tiles_showing(state.memory, screen.ENERGIZER)


def _tiles_showing(memory: bytearray, *codes: int) -> tuple[Tile, ...]:
    return tuple([tile for tile, cell in MAZE_CELLS if memory[cell] in codes])
