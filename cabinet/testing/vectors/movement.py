"""Cases of how actors move and meet."""

from typing import Any, Final

from cabinet.testing.vectors.case import AT_ENERGIZER, BOTTOM_ROW, STILL, Behaviour, Case

_LEVELS: Final = (1, 2, 5, 21)
"""The first with each set of speeds."""
_NO_DOTS_AHEAD: Final = ((9, 20), "right")


def _blinky(name: str, stick: Any, expect: str = "tile pixel direction", **staging: Any) -> Case:
    facts = " ".join(f"blinky.{fact}" for fact in expect.split())
    return Case(name, stick, facts, **{"blinky": BOTTOM_ROW, "pacman": STILL, **staging})


def _meeting(name: str, blinky_x: int, **staging: Any) -> Case:
    blinky = ((16, 20), "left", (blinky_x, 4))
    return Case(name, 30, "caught score", pacman=((11, 20), "right"), blinky=blinky, **staging)


BEHAVIOURS: Final = (
    Behaviour(
        "speeds",
        "A speed is a pattern of 32 half-steps, set by the level and by fright.",
        [
            case
            for level in _LEVELS
            for case in (
                Case(f"Pac-Man, level {level}", 48, "pacman", level=level, pacman=_NO_DOTS_AHEAD),
                _blinky(f"a ghost, level {level}", 48, level=level),
            )
        ]
        + [
            Case(
                "energized Pac-Man",
                48,
                "pacman",
                fright=True,
                pacman=_NO_DOTS_AHEAD,
                blinky=BOTTOM_ROW,
            ),
            _blinky("a blue ghost", 48, fright=True),
        ],
    ),
    Behaviour(
        "steering",
        "Pac-Man keeps going without the stick, stops at a wall, and can turn round anywhere.",
        [
            Case(name, stick, "pacman", pacman=((14, 20), "right"))
            for name, stick in {
                "no stick": [("none", 16)],
                "the stick into a wall": [("up", 16)],
                "a wall ahead": [("right", 60)],
                "turning round between tiles": [("right", 12), ("left", 8)],
            }.items()
        ]
        + [
            Case(
                "a turn that is let go too early",
                [("up", 8), ("none", 24)],
                "pacman",
                pacman=((10, 14), "right"),
            )
        ],
    ),
    Behaviour(
        "cornering",
        "Pac-Man turns anywhere in a corner's tile, and moves diagonally into the lane.",
        [
            Case(name, stick, "pacman", pacman=((10, 20), "left"))
            for name, stick in {
                "halfway through an early turn": [("up", 7)],
                "an early turn": [("up", 20)],
                "a turn at the centre": [("left", 9), ("up", 11)],
            }.items()
        ]
        + [
            Case("a late turn", [("up", 3)], "pacman", pacman=((12, 14), "right", (7, 4))),
            _blinky("a ghost turns at the centre", 13, blinky=((10, 20), "left")),
        ],
    ),
    Behaviour(
        "dot-pause",
        "A dot stops Pac-Man for two half-steps, and an energizer for seven.",
        [
            Case(name, frames, "pacman score dots_eaten", **staging)
            for name, frames, staging in (
                ("no dot", 40, {"pacman": _NO_DOTS_AHEAD}),
                ("one dot", 8, {"pacman": ((13, 26), "left")}),
                ("a row of dots", 40, {"pacman": ((13, 26), "left")}),
                ("an energizer", 8, {"pacman": AT_ENERGIZER, "blinky": BOTTOM_ROW}),
            )
        ],
    ),
    Behaviour(
        "tunnel",
        "The tunnel wraps round through four columns off the screen, and ghosts are slow in it.",
        [
            Case("Pac-Man goes off the screen", 24, "pacman", pacman=((1, 17), "left")),
            Case("Pac-Man comes in on the right", 60, "pacman", pacman=((1, 17), "left")),
            Case("Pac-Man comes in on the left", 60, "pacman", pacman=((26, 17), "right")),
            _blinky("a ghost slows down", 48, blinky=((5, 17), "left")),
            _blinky("a ghost goes through", 128, blinky=((1, 17), "left")),
        ],
    ),
    Behaviour(
        "reversals",
        "A new wave or an energizer turns each ghost round at its next tile centre.",
        [
            _blinky(name, 24, "tile direction", blinky=((6, 32), "right"), **staging)
            for name, staging in (
                ("no change", {}),
                ("scatter ends", {"mode": "scatter", "wave_left": 4}),
                ("chase ends", {"mode": "chase", "wave_left": 4}),
                ("an energizer", {"pacman": AT_ENERGIZER}),
                ("the end of fright turns no one", {"fright": 4}),
            )
        ],
    ),
    Behaviour(
        "collisions",
        "Actors meet when they are on one tile, so two that swap tiles pass through each other.",
        [
            _meeting("they swap tiles in one half-step", 3),
            _meeting("a pixel further apart, they meet", 4),
            _meeting("a blue ghost is eaten", 3, fright=True),
        ],
    ),
)
