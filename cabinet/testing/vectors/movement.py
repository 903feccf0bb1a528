"""Cases of how actors move and meet, also as eyes and on the split screen of level 256."""

from typing import Any, Final

from cabinet.testing.vectors.case import AT_ENERGIZER, BOTTOM_ROW, STILL, Case, VectorFile

_LEVELS: Final = (1, 2, 5, 21)
"""The first with each set of speeds."""
_NEAR_DOOR: Final = ((15, 14), "left")
_NO_DOTS_AHEAD: Final = ((9, 20), "right")


def _blinky(name: str, stick: Any, expect: str = "tile pixel direction", **staging: Any) -> Case:
    facts = " ".join(f"blinky.{fact}" for fact in expect.split())
    return Case(name, stick, facts, **{"blinky": BOTTOM_ROW, "pacman": STILL, **staging})


def _meeting(name: str, blinky_x: int, **staging: Any) -> Case:
    blinky = ((16, 20), "left", (blinky_x, 4))
    return Case(name, 30, "caught score", pacman=((11, 20), "right"), blinky=blinky, **staging)


def _eyes(name: str, frames: int, facts: str, ghost: str = "blinky", **staging: Any) -> Case:
    expect = " ".join(fact if fact == "caught" else f"{ghost}.{fact}" for fact in facts.split())
    return Case(name, frames, expect, eyes=ghost, **{"pacman": STILL, **staging})


def _level_256(name: str, stick: Any, expect: str, **staging: Any) -> Case:
    return Case(name, stick, expect, level=256, **staging)


FILES: Final = (
    VectorFile(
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
    VectorFile(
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
    VectorFile(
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
    VectorFile(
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
    VectorFile(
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
    VectorFile(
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
    VectorFile(
        "collisions",
        "Actors meet when they are on one tile, so two that swap tiles pass through each other.",
        [
            _meeting("they swap tiles in one half-step", 3),
            _meeting("a pixel further apart, they meet", 4),
            _meeting("a blue ghost is eaten", 3, fright=True),
        ],
    ),
    VectorFile(
        "eyes",
        "Eyes move two pixels a frame to the tile above the door, go in, and are a ghost again.",
        [
            _eyes("their speed", 20, "tile pixel", blinky=BOTTOM_ROW),
            _eyes("the tunnel does not slow them", 12, "tile pixel", blinky=((1, 17), "right")),
            _eyes("their target", 1, "decision", blinky=((6, 24), "up")),
            _eyes("they turn up in a no-turn zone", 10, "tile", blinky=((11, 26), "right")),
            _eyes("a new wave turns them round", 8, "tile", blinky=BOTTOM_ROW, wave_left=2),
            _eyes(
                "they pass through Pac-Man",
                12,
                "tile caught",
                blinky=((15, 20), "left"),
                pacman=((12, 20), "right"),
            ),
            _eyes("their way from a corner", 120, "tile pixel direction", blinky=BOTTOM_ROW),
            _eyes("down through the door", 12, "tile pixel direction", blinky=_NEAR_DOOR),
            *(
                _eyes(f"{ghost.title()}, after {n} frames", n, "eyes", ghost, **{ghost: _NEAR_DOOR})
                for ghost, frames in (("blinky", 20), ("pinky", 20), ("inky", 28), ("clyde", 28))
                for n in (frames - 1, frames)
            ),
        ],
        version=2,
    ),
    VectorFile(
        "level-256",
        "On level 256 actors obey what is drawn over the maze, and too few dots are left to win.",
        [
            _level_256("Pac-Man goes where a wall was", 40, "pacman", pacman=((16, 23), "up")),
            _level_256("a new wall stops Pac-Man", 40, "pacman", pacman=((16, 23), "right")),
            _level_256("a hidden dot", 20, "score dots_eaten", pacman=((15, 25), "right")),
            _level_256(
                "a ghost turns where there was no junction",
                2,
                "blinky.decision",
                mode="chase",
                pacman=((1, 4), "up"),
                blinky=((17, 12), "right"),
            ),
            _level_256(
                "the last dot neither ends the level nor brings Elroy",
                40,
                "dots_eaten pacman elroy",
                dots=[(12, 26)],
                blinky=BOTTOM_ROW,
            ),
        ],
        version=2,
    ),
)
