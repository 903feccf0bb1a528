"""Cases of an eaten ghost's way home."""

from typing import Any, Final

from cabinet.testing.vectors.case import BOTTOM_ROW, STILL, Behaviour, Case

_NEAR_DOOR: Final = ((15, 14), "left")


def _eyes(name: str, frames: int, facts: str, ghost: str = "blinky", **staging: Any) -> Case:
    expect = " ".join(fact if fact == "caught" else f"{ghost}.{fact}" for fact in facts.split())
    return Case(name, frames, expect, eyes=ghost, **{"pacman": STILL, **staging})


BEHAVIOURS: Final = (
    Behaviour(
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
)
