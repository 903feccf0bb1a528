"""The player's options. Each one's flag, name in a link and stored value come from here."""

from dataclasses import dataclass
from typing import Annotated, Final

from cabinet.board import Declared, OneOf, OnOff, WholeNumber


@dataclass(frozen=True)
class Options(Declared):
    game_speed: Annotated[
        int, OneOf(range(50, 101, 10), "slows the whole game; each speed has its own top ten")
    ] = 100
    turn_assist: Annotated[bool, OnOff("an early tap waits for its corner")] = True
    volume: Annotated[int, WholeNumber(0, 10, "from 0 to 10")] = 7
    muted: Annotated[bool, OnOff("turns all sound off")] = False
    reduced_flashing: Annotated[bool, OnOff("nothing blinks or flashes")] = False
    ghost_marks: Annotated[bool, OnOff("tells the ghosts apart without colour")] = False
    fullscreen: Annotated[bool, OnOff("fills the screen")] = False
    rotation: Annotated[
        int, OneOf((0, 90, 180, 270), "degrees clockwise, for a monitor on its side")
    ] = 0
    cocktail: Annotated[
        bool, OnOff("in a game for two, the picture turns to player 2, who has the second stick")
    ] = False


IN_LINKS: Final = ("game_speed", "turn_assist", "ghost_marks", "rotation", "cocktail")
"""A stranger's link could do harm with the others, as with the volume."""
