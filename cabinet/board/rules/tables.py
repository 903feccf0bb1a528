"""The board's figures: speeds, difficulty and fruit."""

from functools import lru_cache
from typing import Final

from cabinet.board.config.rules import Rules
from cabinet.board.data import words
from cabinet.board.hardware.timing import rotor
from cabinet.board.rules.targeting import Traits, traits_of

ARCADE_DOTS: Final = 244
LAST_ROW: Final = 21

# Pac-Man, energized, ghost, blue, slow zone, Elroy 1, Elroy 2.
_SPEEDS: Final[dict[str, tuple[int, ...]]] = {
    "A": (0x55555555, 0x6AD56AD5, 0x2AAA5555, 0x24922492, 0x22222222, 0x55555555, 0x6AAAD555),
    "B": (0x6AD56AD5, 0x5AD6B5AD, 0x6AAAD555, 0x24924925, 0x24489122, 0x6AD56AD5, 0x5AD6B5AD),
    "C": (0x6D6D6D6D, 0x6D6D6D6D, 0x5AD6B5AD, 0x25252525, 0x24922492, 0x6D6D6D6D, 0x6DB6DB6D),
    "D": (0x6AD56AD5, 0x6AD56AD5, 0x5AD6B5AD, 0x24489122, 0x24922492, 0x6D6D6D6D, 0x6DB6DB6D),
}
# The frame on which each wave ends: scatter, chase, scatter, and so on.
_WAVES: Final[dict[str, tuple[int, ...]]] = {
    "A": (420, 1620, 2040, 3240, 3540, 4740, 5040),
    "B": (420, 1620, 2040, 3240, 3540, 65534, 65535),
    "C": (300, 1500, 1800, 3000, 3300, 65534, 65535),
    "D": (300, 1500, 1800, 3000, 3300, 65534, 65535),
}
# Speed set; dots to release Inky and Clyde; dots left for Elroy 1 (Elroy 2 is at half that);
# fright in half-steps; the idle limit in frames.
_ROWS: Final[dict[int, tuple[str, int, int, int, int, int]]] = {
    1: ("A", 30, 60, 20, 720, 240),
    2: ("B", 0, 50, 30, 600, 240),
    3: ("B", 0, 0, 40, 480, 240),
    4: ("B", 0, 0, 40, 360, 240),
    5: ("C", 0, 0, 40, 240, 180),
    6: ("C", 0, 0, 50, 600, 180),
    7: ("C", 0, 0, 50, 240, 180),
    8: ("C", 0, 0, 50, 240, 180),
    9: ("C", 0, 0, 60, 120, 180),
    10: ("C", 0, 0, 60, 600, 180),
    11: ("C", 0, 0, 60, 240, 180),
    12: ("C", 0, 0, 80, 120, 180),
    13: ("C", 0, 0, 80, 120, 180),
    14: ("C", 0, 0, 80, 360, 180),
    15: ("C", 0, 0, 100, 120, 180),
    16: ("C", 0, 0, 100, 120, 180),
    17: ("C", 0, 0, 100, 1, 180),
    18: ("C", 0, 0, 100, 120, 180),
    19: ("C", 0, 0, 120, 1, 180),
    20: ("C", 0, 0, 120, 1, 180),
    21: ("D", 0, 0, 120, 1, 180),
}
_HARD_ROWS: Final = (2, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 21)

_FRUITS: Final[tuple[tuple[int, str, int], ...]] = (
    (1, "cherry", 100),
    (2, "strawberry", 300),
    (4, "peach", 500),
    (6, "apple", 700),
    (8, "melon", 1000),
    (10, "flagship", 2000),
    (12, "bell", 3000),
    (256, "key", 5000),
)

BLUE_TURNS: Final = tuple(["RDLU".index(letter) for letter in "".join(words("blue-turns.txt"))])


def fruit_of(level: int) -> tuple[str, int]:
    """The name and points of a level's fruit."""
    return next((name, points) for last, name, points in _FRUITS if level <= last)


def row_after(levels_cleared: int, hard: bool) -> int:
    """The difficulty row. It does not start again when the level number wraps."""
    if hard:
        return _HARD_ROWS[min(levels_cleared, len(_HARD_ROWS) - 1)]
    return min(levels_cleared + 1, LAST_ROW)


def _with_scatter(wave_ends: tuple[int, ...], frames: int) -> tuple[int, ...]:
    ends = [0]
    for wave, end in enumerate(wave_ends):
        ends.append(ends[-1] + (end - wave_ends[wave - 1] if wave & 1 else frames))
    return tuple(ends[1:])


class Difficulty:
    """One row of the table, under some rules, in a maze with `dots` dots. It never changes."""

    def __init__(self, row: int, rules: Rules, dots: int) -> None:
        self.recipe = (row, rules, dots)
        """The arguments for which `difficulty` gives this row."""
        speed_set, inky_dots, clyde_dots, elroy_dots, fright, idle_limit = _ROWS[row]
        speeds = _SPEEDS[speed_set]
        self.pacman = rotor(speeds[0], rules.pacman_speed)
        self.energized = rotor(speeds[1], rules.pacman_speed)
        self.ghost = rotor(speeds[2], rules.ghost_speed)
        self.blue = rotor(speeds[3], rules.ghost_speed)
        self.slow = rotor(speeds[4], rules.ghost_speed)
        self.elroy = (rotor(speeds[5], rules.ghost_speed), rotor(speeds[6], rules.ghost_speed))
        self.traits: tuple[Traits, ...] = tuple(
            [traits_of(spelling, rules.up_bug) for spelling in rules.characters]
        )
        """Each seat's character."""
        self.release_at: tuple[int, ...] = (0, 0, inky_dots, clyde_dots)
        self.elroy_at: tuple[int, ...] = tuple(
            [dots - left * dots // ARCADE_DOTS for left in (elroy_dots, elroy_dots // 2)]
        )
        self.idle_limit = idle_limit
        self.fright = fright
        if rules.fright_seconds is not None:
            self.fright = max(1, round(rules.fright_seconds * 120))
        self.wave_ends = _WAVES[speed_set]
        if rules.scatter_seconds is not None:
            self.wave_ends = _with_scatter(self.wave_ends, round(rules.scatter_seconds * 60))
        limits = (self.release_at, self.elroy_at, idle_limit, self.fright, self.wave_ends)
        self.key: tuple[object, ...] = (speeds, rules.pacman_speed, rules.ghost_speed, *limits)
        """Equal for rows that play alike."""


@lru_cache(maxsize=256)
def difficulty(row: int, rules: Rules, dots: int) -> Difficulty:
    return Difficulty(row, rules, dots)
