"""The behaviours that a scorecard judges, and what a finding about one of them is."""

from typing import Final, Literal, NamedTuple

RULES: Final = {
    "Speeds": {
        "Pac-Man's speed": "Pac-Man moves a pixel a frame on level 1, and faster on later levels.",
        "ghost speed": "A ghost moves 15 pixels in 16 frames on level 1, and faster later.",
        "speeds in fright": "An energizer slows the ghosts and speeds up Pac-Man.",
        "tunnel": "The tunnel wraps after 256 pixels, and slows ghosts to about half speed.",
        "eyes": "Eyes move two pixels a frame.",
        "Elroy": "Late in a level Blinky speeds up twice.",
    },
    "Ghosts' targets": {
        "Blinky's target": "Blinky aims at Pac-Man.",
        "Pinky's target": "Pinky aims four tiles ahead of Pac-Man.",
        "Inky's target": "Inky doubles the line from Blinky to two tiles ahead of Pac-Man.",
        "Clyde's target": "Clyde aims at Pac-Man, or at his own corner when within eight tiles.",
        "up bug": "When Pac-Man heads up, Pinky and Inky aim as far to the left as ahead.",
        "scatter targets": "The corners are tiles (25, -1), (2, -1), (27, 34) and (0, 34).",
    },
    "How ghosts turn": {
        "distance measure": "A ghost takes the way that is nearest its target in a straight line.",
        "tie order": "Between ways equally near the target, up wins, then left, down and right.",
        "no-turn zones": "Hunting ghosts never turn up just above the house or Pac-Man's start.",
        "reversals": "Ghosts turn back only for a new wave or an energizer, at a tile's centre.",
        "frightened turns": "Blue ghosts take their turns from one fixed list.",
    },
    "Timers and dot counters": {
        "scatter and chase times": "Level 1 alternates scatter and chase for 7, 20, 7, 20 and 5 "
        "seconds. The timer stops during fright.",
        "fright time": "An energizer lasts 6 seconds on level 1, and mostly less on later levels.",
        "pauses": "Play stops for about a second when a ghost is eaten.",
        "ghost house": "Each ghost leaves at a count of dots, which is another after a death.",
        "fruit": "A fruit comes at 70 dots and at 170, and stays for nine to ten seconds.",
    },
    "How Pac-Man moves": {
        "dot pause": "Pac-Man stands still for one frame at each dot.",
        "cornering": "Pac-Man can turn before a tile's centre, and so cut the corner.",
        "steering": "The stick is read on each frame, and a push against a wall is not kept.",
        "dots eaten": "A dot is eaten as Pac-Man enters its tile.",
        "collisions": "A ghost catches Pac-Man when both are on one tile.",
    },
    "The rest of the game": {
        "start of play": "A life starts with Pac-Man at (111, 212) and Blinky at (111, 116).",
        "number of ghosts": "Four ghosts play.",
        "score": "A dot is 10, an energizer 50, and its ghosts 200, doubling with each.",
        "lives and levels": "A death costs one life, and a cleared maze adds one to the level.",
        "directions": "A direction is the way that an actor moves, or the turn that it takes next.",
    },
}
"""By cause and behaviour, the arcade's rule. A rule says no more than its checks test."""

VECTORS: Final = {
    **dict.fromkeys(("Pac-Man's speed", "ghost speed", "speeds in fright"), "speeds"),
    **{f"{g}'s target": f"{g.lower()}-target" for g in ("Blinky", "Pinky", "Inky", "Clyde")},
    **{name: name for name in ("tunnel", "eyes", "reversals", "fruit", "cornering", "steering")},
    **{name: name.replace(" ", "-") for name in ("scatter targets", "no-turn zones", "dot pause")},
    **{"Elroy": "elroy", "up bug": "pinky-target", "distance measure": "blinky-target"},
    **{"tie order": "ties", "scatter and chase times": "waves", "fright time": "fright"},
    **{"ghost house": "house-counters", "dots eaten": "dot-pause", "collisions": "collisions"},
}
"""By behaviour, the file of vectors that tests it exactly."""

Verdict = Literal["agrees", "differs", "suspect", "untested"]


class LogRow(NamedTuple):
    line: int
    frame: int


class Finding(NamedTuple):
    """The verdict on one part of a behaviour's rule."""

    behaviour: str
    verdict: Verdict
    evidence: str
    row: LogRow | None = None
    """The row that shows a difference."""
    rule: tuple[str, object] | None = None
    """A field of `Rules` and its value, if the clone's figure can be put that way."""
