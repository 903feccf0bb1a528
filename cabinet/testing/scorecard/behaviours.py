"""The behaviours that a scorecard judges."""

from enum import Enum
from typing import Final

_CHASE: Final = "Play longer, turning often, with every actor's x and y in the log."
_ENERGIZE: Final = "Log each ghost's look, and eat energizers."
_EAT_GHOSTS: Final = "Log each ghost's look, and eat some ghosts."
_COUNT: Final = "Log the score from the start of a game."
_REPLAY: Final = "Only a replay can test it, while the two games stay together."


class Behaviour(Enum):
    """Each value is a name, the arcade's rule, and the play that would test it."""

    START = (
        "start of play",
        "A life starts with Pac-Man at (111, 212) and Blinky at (111, 116).",
        "Log all five actors from the first frame of a life.",
    )
    GHOSTS = "number of ghosts", "Four ghosts play.", "Log all four ghosts."
    PACMAN_SPEED = (
        "Pac-Man's speed",
        "On level 1 Pac-Man moves a pixel a frame, and later faster.",
        "Log the level, and run along corridors that have no dots left.",
    )
    DOT_PAUSE = (
        "dot pause",
        "Pac-Man stands for one frame at a dot, and three at an energizer.",
        "Log the score, and run along both full and empty corridors.",
    )
    CORNERING = (
        "cornering",
        "Pac-Man may turn anywhere in a junction's tile, and slides diagonally into the new lane.",
        "Hold the stick before each turn. If you did, the clone does not cut corners.",
    )
    STEERING = (
        "steering",
        "A turn needs the stick held, and a wall stops Pac-Man at a tile's centre.",
        _REPLAY,
    )
    GHOST_SPEED = (
        "ghost speed",
        "On level 1 a ghost moves 15 pixels in 16 frames, and later faster.",
        "Log Pac-Man and the ghosts for longer, with the level.",
    )
    TUNNEL = (
        "tunnel",
        "The tunnel wraps after 256 pixels, and slows ghosts to about half speed.",
        "Log the level, and lead ghosts through the tunnel a few times.",
    )
    HOUSE = (
        "ghost house",
        "A ghost leaves when its dot counter is full, or after some seconds with no dot eaten. "
        "Outside the door it goes left, unless a reversal is due.",
        "Log the level and score from the start of a game, and play several lives.",
    )
    SCATTER = (
        "scatter targets",
        "Blinky aims at tile (25, -1), Pinky at (2, -1), Inky at (27, 34) and Clyde at (0, 34).",
        "Live through many scatter waves. Only Pinky, heading right along the top corridor, "
        "tells row -1 from row 0.",
    )
    BLINKY = "Blinky's target", "Blinky aims at Pac-Man's tile.", _CHASE
    PINKY = "Pinky's target", "Pinky aims four tiles ahead of Pac-Man.", _CHASE
    INKY = (
        "Inky's target",
        "Inky doubles the line from Blinky's next tile to the tile two ahead of Pac-Man.",
        _CHASE,
    )
    CLYDE = (
        "Clyde's target",
        "Clyde aims at Pac-Man, or within eight tiles at the scatter target.",
        "Play longer, and pass Clyde often at six to ten tiles.",
    )
    UP_BUG = (
        "up bug",
        "When Pac-Man heads up, Pinky and Inky aim as far to the left as ahead.",
        "Head up often, or wait facing up, while Pinky and Inky chase nearby.",
    )
    DISTANCE = (
        "distance measure",
        "A ghost takes the way whose next tile is nearest its target in a straight line.",
        _CHASE,
    )
    TIES = (
        "tie order",
        "Between ways equally near the target, up wins, then left, down and right.",
        _CHASE,
    )
    NO_TURN = (
        "no-turn zones",
        "A ghost that is not blue cannot turn up just above the house or above Pac-Man's start.",
        "Stay above the ghosts as they pass over the house and over Pac-Man's start.",
    )
    REVERSALS = (
        "reversals",
        "A ghost turns back at the next tile's centre after a new wave or an energizer, and "
        "at no other time.",
        "Log each ghost's look, eat energizers, and live through several waves.",
    )
    WAVES = (
        "scatter and chase times",
        "Level 1 scatters for 7 seconds and chases for 20. The timer stops during fright.",
        "Log the level and the looks. Often live for 40 seconds, and let energizers run out.",
    )
    ELROY = (
        "Elroy",
        "Late in a level Blinky speeds up twice, and chases through scatter waves.",
        "Log the level and score from the start of a level, and linger over its last dots.",
    )
    FRIGHT_TIME = (
        "fright time",
        "An energizer lasts 6 seconds on level 1, and later mostly less.",
        "Log the level and each ghost's look, and let an energizer run out.",
    )
    FRIGHT_SPEED = (
        "speeds in fright",
        "An energizer slows the ghosts and speeds up Pac-Man.",
        _ENERGIZE + " Then run along empty corridors.",
    )
    FRIGHT_TURNS = (
        "frightened turns",
        "Blue ghosts take their turns from one fixed list, which restarts with each life.",
        _REPLAY,
    )
    EYES = "eyes", "Eyes move two pixels a frame, and aim at the door.", _EAT_GHOSTS
    COLLISIONS = (
        "collisions",
        "Pac-Man meets a ghost when they are on one tile.",
        "Lose three lives, and log the frame on which each is lost.",
    )
    PAUSES = "pauses", "Play stops for about a second when a ghost is eaten.", _EAT_GHOSTS
    DOTS = "dots eaten", "A dot is eaten as Pac-Man enters its tile.", _COUNT
    SCORE = (
        "score",
        "A dot is 10, an energizer 50, and its ghosts 200, 400, 800 and 1,600.",
        "Log the score and each ghost's look, and eat some energizers and ghosts.",
    )
    FRUIT = (
        "fruit",
        "A fruit comes at 70 dots and at 170, and stays for about ten seconds.",
        "Log the fruit and the score from the start of a level, and leave two fruits uneaten.",
    )
    LIVES = (
        "lives and levels",
        "A death costs one life, and a cleared maze adds one to the level.",
        "Log the lives and the level, lose a life and clear a maze.",
    )
    DIRECTIONS = (
        "directions",
        "A direction is the way an actor moves, or the turn it takes next.",
        "Log the actors' directions.",
    )

    def __init__(self, title: str, rule: str, advice: str) -> None:
        self.title = title
        self.rule = rule
        self.advice = advice
