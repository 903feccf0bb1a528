"""A level's speeds, timers and limits, without playing it."""

from typing import NamedTuple

from cabinet.board.config.settings import Settings, given_or_factory
from cabinet.board.hardware.rotor import pixels_a_frame
from cabinet.board.rules.state import Setup


class LevelFigures(NamedTuple):
    """Speeds are averages in pixels a frame, before any stall for a dot. Times are in frames."""

    pacman: float
    energized: float
    ghost: float
    blue: float
    tunnel: float
    elroy: tuple[float, float]
    elroy_at: tuple[int, ...]
    """The dots eaten at each of Elroy's two stages."""
    release_at: tuple[int, ...]
    """By seat, the count of dots that lets a ghost out of the house."""
    idle_limit: int
    fright: int
    wave_ends: tuple[int, ...]


def level_figures(level: int, settings: Settings | None = None) -> LevelFigures:
    """The level may be past 256, where the number on show starts again and the figures do not."""
    if level < 1:
        raise ValueError(f"level must be 1 or more, not {level}")
    setup = Setup(given_or_factory(settings))
    row = setup.difficulty_after(level - 1)
    return LevelFigures(
        pacman=2.0 if setup.speed_up else pixels_a_frame(row.pacman),
        energized=2.0 if setup.speed_up else pixels_a_frame(row.energized),
        ghost=pixels_a_frame(row.ghost),
        blue=pixels_a_frame(row.blue),
        tunnel=pixels_a_frame(row.slow),
        elroy=(pixels_a_frame(row.elroy[0]), pixels_a_frame(row.elroy[1])),
        elroy_at=row.elroy_at,
        release_at=row.release_at,
        idle_limit=row.idle_limit,
        fright=row.fright // 2,
        wave_ends=row.wave_ends,
    )
