"""Cases of level 256, where the fruit counter has drawn over the right half of the maze."""

from typing import Any, Final

from cabinet.testing.vectors.case import BOTTOM_ROW, Behaviour, Case


def _case(name: str, stick: Any, expect: str, **staging: Any) -> Case:
    return Case(name, stick, expect, level=256, **staging)


BEHAVIOURS: Final = (
    Behaviour(
        "level-256",
        "On level 256 actors obey what is drawn over the maze, and too few dots are left to win.",
        [
            _case("Pac-Man goes where a wall was", 40, "pacman", pacman=((16, 23), "up")),
            _case("a new wall stops Pac-Man", 40, "pacman", pacman=((16, 23), "right")),
            _case("a hidden dot", 20, "score dots_eaten", pacman=((15, 25), "right")),
            _case(
                "a ghost turns where there was no junction",
                2,
                "blinky.decision",
                mode="chase",
                pacman=((1, 4), "up"),
                blinky=((17, 12), "right"),
            ),
            _case(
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
