"""Cases of what timers and counts of dots set off."""

from typing import Any, Final

from cabinet.game import Game
from cabinet.testing.vectors.case import AT_ENERGIZER, BOTTOM_ROW, STILL, Case, VectorFile

_HOUSE: Final = ("pinky", "inky", "clyde")
_FIRST_DOT: Final = (12, 26)
"""The first that Pac-Man meets from the start, and the only one in twelve frames."""
_DOTS: Final = sorted(Game.stage().board.dots, key=lambda tile: tile == _FIRST_DOT)
"""In the order in which they count as eaten: from the top of the maze down, but that one last."""


def _edge(name: str, frames: int, expect: str, **staging: Any) -> list[Case]:
    """One frame short of a time, and at it."""
    return [Case(f"{name}, after {n} frames", n, expect, **staging) for n in (frames - 1, frames)]


def _nth_dot(name: str, dot: int, expect: str, **staging: Any) -> list[Case]:
    """One dot short of a count, and at it."""
    return [
        Case(f"{name}, dot {n}", 12, f"dots_eaten {expect}", dots=_DOTS[n - 1 :], **staging)
        for n in (dot - 1, dot)
    ]


def _energized(level: int) -> dict[str, Any]:
    """Clyde takes part because fright ends at once if no ghost is blue."""
    expect = "dots_eaten energized"
    return {"expect": expect, "level": level, "pacman": AT_ENERGIZER, "waiting": ["clyde"]}


def _house(*ghosts: str) -> dict[str, Any]:
    facts = " ".join(f"{ghost}.waiting" for ghost in ghosts)
    return {"expect": f"dots_eaten {facts}", "waiting": ghosts}


FILES: Final = (
    VectorFile(
        "waves",
        "Scatter and chase take turns on a timer, which stands still during fright.",
        [
            *_edge("a chase wave", 1201, "mode", wave=1, wave_left=1, pacman=STILL),
            *_edge("the second scatter", 421, "mode", wave=2, wave_left=1, pacman=STILL),
            *_edge("the third scatter", 301, "mode", wave=4, wave_left=1, pacman=STILL),
            *_edge("level 5's second scatter", 301, "mode", level=5, wave=2, wave_left=1),
            *_edge("fright", 39, "mode", wave_left=10, fright=30, blinky=BOTTOM_ROW),
        ],
    ),
    VectorFile(
        "fright",
        "An energizer lasts for a time that the level sets.",
        [
            *_edge("level 1", 361, **_energized(1)),
            *_edge("level 2", 301, **_energized(2)),
            *_edge("level 5", 121, **_energized(5)),
            Case("level 21, not even for a frame", 2, **_energized(21)),
        ],
    ),
    VectorFile(
        "elroy",
        "With few dots left Blinky speeds up twice, and chases through scatter waves.",
        [
            *_nth_dot("the first speed", 224, "elroy", blinky=BOTTOM_ROW),
            *_nth_dot("the second speed", 234, "elroy", blinky=BOTTOM_ROW),
            *(
                Case(
                    f"{left} dots left",
                    48,
                    "blinky.tile blinky.pixel blinky.decision",
                    dots=left,
                    pacman=STILL,
                    blinky=BOTTOM_ROW,
                )
                for left in (21, 20, 10)
            ),
            Case(
                "not while Clyde waits",
                4,
                "elroy",
                dots=10,
                after_death=True,
                blinky=BOTTOM_ROW,
                waiting=["clyde"],
            ),
        ],
    ),
    VectorFile(
        "house-counters",
        "Dots let the ghosts out of the house, and so does a time without any.",
        [
            Case("Pinky leaves at once", 1, **_house(*_HOUSE)),
            *_nth_dot("Inky", 30, **_house("inky", "clyde")),
            *_nth_dot("Clyde", 90, **_house("clyde")),
            *_nth_dot("Clyde on level 2", 50, level=2, **_house("clyde")),
            *_edge("no dot", 240, pacman=STILL, **_house("inky", "clyde")),
            *(
                Case(f"after a death, dot {dot}", frames, after_death=True, **_house(*_HOUSE))
                for dot, frames in ((6, 57), (7, 66))
            ),
        ],
    ),
    VectorFile(
        "fruit",
        "A fruit comes out below the house at the 70th dot and the 170th.",
        [
            *_nth_dot("the first fruit", 70, "fruit"),
            *_nth_dot("the second fruit", 170, "fruit"),
            *(
                Case(
                    f"eaten on level {level}",
                    30,
                    "fruit score",
                    level=level,
                    fruit=True,
                    pacman=((11, 20), "right"),
                )
                for level in (1, 2, 5, 21)
            ),
        ],
    ),
)
