"""Cases of where ghosts aim and how they choose a turn. Pac-Man stands still against a wall."""

from typing import Any, Final

from cabinet.board import GHOST_NAMES
from cabinet.testing.vectors.case import Case, VectorFile

_PACMAN_HEADING: Final = {"up": (21, 4), "down": (18, 23), "left": (9, 11), "right": (18, 20)}
_BELOW_CROSSING: Final = ((6, 24), "up")


def _decision(name: str, ghost: str, mode: str = "chase", **staging: Any) -> Case:
    """Two frames take a ghost off its tile's centre, which is when it decides for the next."""
    return Case(name, 2, f"{ghost}.decision", mode=mode, **{ghost: _BELOW_CROSSING, **staging})


def _each_heading(ghost: str, **staging: Any) -> list[Case]:
    return [
        _decision(f"Pac-Man heads {way}", ghost, pacman=(tile, way), **staging)
        for way, tile in _PACMAN_HEADING.items()
    ]


def _passing(name: str, blinky: object, pacman: object) -> Case:
    return Case(
        name, 35, "blinky.tile blinky.direction", mode="chase", blinky=blinky, pacman=pacman
    )


FILES: Final = (
    VectorFile("blinky-target", "Blinky chases Pac-Man's tile.", _each_heading("blinky")),
    VectorFile(
        "pinky-target",
        "Pinky chases the tile four ahead of Pac-Man; heading up, that is also four to the left.",
        _each_heading("pinky"),
    ),
    VectorFile(
        "inky-target",
        "Inky doubles the line from Blinky's next tile to the tile two ahead of Pac-Man; "
        "heading up, that is also two to the left.",
        [
            *_each_heading("inky", blinky=((6, 14), "down")),
            _decision(
                "the line begins at the tile that Blinky is bound for",
                "inky",
                pacman=((9, 11), "left"),
                blinky=((6, 14), "up"),
            ),
        ],
    ),
    VectorFile(
        "clyde-target",
        "Clyde chases Pac-Man from eight tiles or more, and makes for its corner from any nearer.",
        [
            _decision(name, "clyde", clyde=(tile, "up"), pacman=((6, 4), "up"))
            for name, tile in {
                "nine tiles away": (6, 14),
                "exactly eight tiles away": (6, 13),
                "seven tiles away": (6, 12),
            }.items()
        ]
        + [
            _decision(name, "clyde", clyde=(tile, "up"), pacman=((12, 8), "down"))
            for name, tile in {
                "six across and six down is far": (6, 15),
                "six across and five down is near": (6, 14),
            }.items()
        ],
    ),
    VectorFile(
        "scatter-targets",
        "In a scatter wave each ghost aims at a corner of its own.",
        [_decision(name.title(), name, "scatter", pacman=((21, 4), "up")) for name in GHOST_NAMES],
    ),
    VectorFile(
        "ties",
        "Of ways that are equally near the target, a ghost takes up, then left, then down.",
        [
            _decision(name, "blinky", blinky=blinky, pacman=pacman)
            for name, blinky, pacman in (
                ("up and left", ((22, 23), "left"), ((12, 14), "down")),
                ("up and down", ((7, 8), "left"), ((26, 8), "right")),
                ("up and right", ((5, 23), "right"), ((15, 14), "down")),
                ("left and down", ((22, 23), "left"), ((15, 29), "left")),
                ("left and right", ((6, 9), "up"), ((6, 26), "left")),
                ("down and right", ((5, 8), "right"), ((9, 11), "left")),
            )
        ],
    ),
    VectorFile(
        "no-turn-zones",
        "A hunting ghost does not turn up at the four openings above the house and the start.",
        [
            _passing("above the house, left opening", ((11, 14), "right"), ((12, 4), "up")),
            _passing("above the house, right opening", ((16, 14), "left"), ((15, 4), "up")),
            _passing("above the start, left opening", ((11, 26), "right"), ((12, 4), "up")),
            _passing("above the start, right opening", ((16, 26), "left"), ((15, 4), "up")),
            _passing("an opening outside the zones", ((8, 23), "right"), ((12, 4), "up")),
            _passing("into a zone from above", ((12, 13), "down"), ((26, 8), "right")),
        ],
    ),
)
