"""The review's sentences."""

from collections.abc import Collection, Mapping
from typing import Final

from cabinet.board import Direction, Tile
from cabinet.formats.words import plural
from cabinet.render.monitor import FPS
from cabinet.review.death import Death
from cabinet.review.kinds import Kind
from cabinet.review.way_out import Theme

SIMULATED: Final = "The odds are those of simulated players."
LEGEND: Final = "Dots show where you and the ghosts went. Any green line is a way out."
TIPS: Final = {
    Theme.ENERGIZER: "Take the energizer when the ghosts close in.",
    Theme.TUNNEL: "Use the tunnel. Ghosts crawl there, and you do not.",
    Theme.NO_TURN_ZONE: "Ghosts cannot turn up at the green box, so go up there to lose one.",
    Theme.WAIT: "Wait at a wall while a ghost goes by, and then go.",
    Theme.FLASHING: "Keep away from a flashing ghost. Its blue is about to end.",
    Theme.REVIVED: "An eaten ghost is not blue when it comes back.",
    Theme.KEEP_MOVING: "Keep moving. Steer before you reach the wall.",
    Theme.PINCER: "Do not enter a corridor with a ghost at each end.",
    Theme.REVERSAL: "Ghosts turn round without warning, so leave room behind one.",
    Theme.FOLLOWED: "Do not turn back towards a ghost.",
    Theme.BLINKY: "Blinky aims straight at you, and takes the short way. Go where it is not.",
    Theme.PINKY: "Pinky aims ahead of you, so expect Pinky wherever you are heading.",
    Theme.INKY: "Inky closes in from the side opposite Blinky. Look for both.",
    Theme.CLYDE: "Near you, Clyde heads for the bottom left corner. Keep out of that path.",
    Theme.ONCOMING: "Keep out of a corridor that a ghost is in, or is about to enter.",
    Theme.RACE: "Do not race a ghost to a junction.",
    Theme.OUTRUN: "With a ghost close behind, turn corners, and keep off dots: they slow you.",
    Theme.GAP: "Leave a gap when you follow a ghost.",
    Theme.SLIP: "You were safe until the last second. Near a ghost, steer away and keep going.",
    Theme.UNSEEN: "Nothing that a person could have seen in time made one way much safer.",
}
KINDS: Final = {
    None: ("Other", "{ghost} caught you."),
    Kind.BLUE_ENDED: ("Blue ran out", "{ghost} caught you just as it stopped being blue."),
    Kind.REVIVED: ("A ghost came back", "{ghost} came back, no longer blue, and caught you."),
    Kind.REVERSAL: ("A ghost turned round", "{ghost} turned round and caught you."),
    Kind.CORNERED: ("Cornered", "{ghost} cornered you, with {others}."),
    Kind.STANDING: ("Standing still", "{ghost} caught you standing still."),
    Kind.HEAD_ON: ("Head-on", "{ghost} met you head-on."),
    Kind.CUT_OFF: ("Cut off", "{ghost} cut you off at a junction."),
    Kind.OVERTAKEN: ("Caught from behind", "{ghost} caught you from behind."),
    Kind.RAN_INTO: ("Following too close", "You ran into the back of {ghost}."),
}
"""For each kind of death, its name and what happened."""


def clock(frames: int) -> str:
    minutes, seconds = divmod(frames // FPS, 60)
    return f"{minutes}:{seconds:02}"


def what_happened(death: Death) -> str:
    *most, last = [name.title() for name in death.cornered_with] or [""]
    others = f"{', '.join(most)} and {last}" if most else last
    return KINDS[death.kind][1].format(ghost=death.caught_by.title(), others=others)


def advice(death: Death) -> str:
    """What to do at the mistake."""
    if (mistake := death.mistake) is None:
        return "No one turn was to blame."
    way, taken, back = mistake.way.name.lower(), mistake.taken, mistake.heading.opposite
    if mistake.way not in mistake.exits:
        return "Wait here for a second."
    if taken is None:
        return f"Go {way} here. Do not wait."
    if mistake.way is back:
        return f"Turn back here, and go {way}."
    verb = "Keep going" if mistake.way is death.history.pacman(death.moment).heading else "Go"
    if taken is back:
        return f"{verb} {way} here. Do not turn back."
    return f"{verb} {way} here, not {taken.name.lower()}."


def way_name(way: Direction, exits: Collection[Direction]) -> str:
    return way.name.title() if way in exits else "Wait"


def in_ten(share: float) -> str:
    """It rounds down, so that 10 in 10 means all."""
    return f"{int(10 * share + 0.01)} in 10"


def odds(shares: Mapping[Direction, float], exits: Collection[Direction]) -> str:
    """As in "Down: 1 in 10 get away. Up: 9 in 10." """
    first, *others = [f"{way_name(way, exits)}: {in_ten(share)}" for way, share in shares.items()]
    return ". ".join([f"{first} get away", *others]) + "."


def details(death: Death) -> dict[str, str]:
    """What someone with the X-ray needs in order to check the review."""
    found = {"Ghost": _approach(death)}
    if (mistake := death.mistake) is not None:
        turns = [f"{way.name.lower()} at {_place(tile)}" for tile, way in mistake.turns]
        found["Mistake"] = f"{_before(death, mistake.frame)}. The way out: {', '.join(turns)}."
    if death.last_escape is None:
        return found | {"Last escape": "The search found none, though there may have been one."}
    return found | {"Last escape": f"{_before(death, death.last_escape)}."}


def _approach(death: Death) -> str:
    move, decision = death.approach.move, death.approach.move.decision
    text = f"{_before(death, death.approach.frame)}, {death.caught_by.title()} went"
    text += f" {move.direction.name.lower()}" if move.direction else " nowhere"
    text += f" at {_place(move.tile)}" if move.tile else ""
    if decision is None or decision.target is None or len(decision.candidates) < 2:
        return f"{text}: {move.cause.name.lower().replace('_', ' ')}."
    return f"{text}: {decision.reason.name.lower()}, with its target at {_place(decision.target)}."


def _place(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"


def _before(death: Death, frame: int) -> str:
    return f"Frame {frame}, {plural(death.frame - frame, 'frame')} before"
