"""The behaviours that a scorecard judges."""

from enum import Enum
from typing import Final


class Behaviour(Enum):
    """Each value is a name, and the arcade's rule in a sentence."""

    START = "start of play", "A life starts with Pac-Man at (111, 212) and Blinky at (111, 116)."
    GHOSTS = "number of ghosts", "Four ghosts play."
    PACMAN_SPEED = "Pac-Man's speed", "On level 1 Pac-Man moves a pixel a frame, and later faster."
    DOT_PAUSE = "dot pause", "Pac-Man stands for one frame at a dot, and three at an energizer."
    CORNERING = (
        "cornering",
        "Pac-Man may turn anywhere in a junction's tile, and slides diagonally into the new lane.",
    )
    STEERING = (
        "steering",
        "A turn needs the stick held, and a wall stops Pac-Man at a tile's centre.",
    )
    GHOST_SPEED = (
        "ghost speed",
        "On level 1 a ghost moves 15 pixels in 16 frames, and later faster.",
    )
    TUNNEL = "tunnel", "The tunnel wraps after 256 pixels, and slows ghosts to about half speed."
    HOUSE = (
        "ghost house",
        "A ghost leaves when its dot counter is full, or after some seconds with no dot eaten. "
        "Outside the door it goes left, unless a reversal is due.",
    )
    SCATTER = (
        "scatter targets",
        "Blinky aims at tile (25, -1), Pinky at (2, -1), Inky at (27, 34) and Clyde at (0, 34).",
    )
    BLINKY = "Blinky's target", "Blinky aims at Pac-Man's tile."
    PINKY = "Pinky's target", "Pinky aims four tiles ahead of Pac-Man."
    INKY = (
        "Inky's target",
        "Inky doubles the line from Blinky's next tile to the tile two ahead of Pac-Man.",
    )
    CLYDE = "Clyde's target", "Clyde aims at Pac-Man, or within eight tiles at the scatter target."
    UP_BUG = "up bug", "When Pac-Man heads up, Pinky and Inky aim as far to the left as ahead."
    DISTANCE = (
        "distance measure",
        "A ghost takes the way whose next tile is nearest its target in a straight line.",
    )
    TIES = "tie order", "Between ways equally near the target, up wins, then left, down and right."
    NO_TURN = (
        "no-turn zones",
        "A ghost that is not blue cannot turn up just above the house or above Pac-Man's start.",
    )
    REVERSALS = (
        "reversals",
        "A ghost turns back at the next tile's centre after a new wave or an energizer, and "
        "at no other time.",
    )
    WAVES = (
        "scatter and chase times",
        "Level 1 scatters for 7 seconds and chases for 20. The timer stops during fright.",
    )
    ELROY = "Elroy", "Late in a level Blinky speeds up twice, and chases through scatter waves."
    FRIGHT_TIME = "fright time", "An energizer lasts 6 seconds on level 1, and later mostly less."
    FRIGHT_SPEED = "speeds in fright", "An energizer slows the ghosts and speeds up Pac-Man."
    FRIGHT_TURNS = (
        "frightened turns",
        "Blue ghosts take their turns from one fixed list, which restarts with each life.",
    )
    EYES = "eyes", "Eyes move two pixels a frame, aim at the door, and revive in the house."
    COLLISIONS = "collisions", "Pac-Man meets a ghost when they are on one tile."
    PAUSES = "pauses", "Play stops for a fixed time at an eaten ghost, a death and a level's end."
    DOTS = "dots eaten", "A dot is eaten as Pac-Man enters its tile. Energizers count as dots."
    SCORE = "score", "A dot is 10, an energizer 50, and its ghosts 200, 400, 800 and 1,600."
    FRUIT = "fruit", "A fruit comes at 70 dots and at 170, and stays for about ten seconds."
    LIVES = "lives and levels", "Lives include the one in play. Levels and players count from 1."
    DIRECTIONS = "directions", "A direction is the way an actor moves, or the turn it takes next."

    def __init__(self, title: str, rule: str) -> None:
        self.title = title
        self.rule = rule


TARGETS: Final = {
    "blinky": Behaviour.BLINKY,
    "pinky": Behaviour.PINKY,
    "inky": Behaviour.INKY,
    "clyde": Behaviour.CLYDE,
}
COUNTERS: Final = {
    "dots": Behaviour.DOTS,
    "score": Behaviour.SCORE,
    "fruit": Behaviour.FRUIT,
    "lives": Behaviour.LIVES,
    "level": Behaviour.LIVES,
    "player": Behaviour.LIVES,
}
"""By column."""
