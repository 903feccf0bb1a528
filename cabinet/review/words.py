"""The review's sentences. They are short, for the cabinet shows them in its large font."""

from typing import Final

from cabinet.board import Character, DecisionView, Direction, Reason, Tile
from cabinet.explain import Cause
from cabinet.render.monitor import FPS
from cabinet.review.death import Death
from cabinet.review.kinds import Kind

KIND_NAMES: Final = {
    Kind.BLUE_ENDED: "Blue ran out",
    Kind.REVIVED: "A ghost came back",
    Kind.REVERSAL: "A ghost turned round",
    Kind.CORNERED: "Cornered",
    Kind.STANDING: "Standing still",
    Kind.HEAD_ON: "Head-on",
    Kind.CUT_OFF: "Cut off",
    Kind.OVERTAKEN: "Caught from behind",
    Kind.RAN_INTO: "Following too close",
}
TIPS: Final = {
    Kind.BLUE_ENDED: "Leave a ghost alone once it flashes.",
    Kind.REVIVED: "An eaten ghost is not blue when it comes back.",
    Kind.REVERSAL: "Ghosts can turn round. Keep your distance.",
    Kind.CORNERED: "Look at both ends before you enter a corridor.",
    Kind.STANDING: "Steer before you reach the wall.",
    Kind.HEAD_ON: "Watch the ghosts, and turn back early.",
    Kind.CUT_OFF: "Look both ways at a junction.",
    Kind.OVERTAKEN: "Dots slow you down. Turn corners to get away.",
    Kind.RAN_INTO: "Leave a gap when you follow a ghost.",
}
_WHAT: Final = {
    None: "{ghost} caught you.",
    Kind.BLUE_ENDED: "{ghost} caught you just as it stopped being blue.",
    Kind.REVIVED: "{ghost} came back, no longer blue, and caught you.",
    Kind.REVERSAL: "{ghost} turned round and caught you.",
    Kind.CORNERED: "{ghost} cornered you, with {others}.",
    Kind.STANDING: "{ghost} caught you standing still.",
    Kind.HEAD_ON: "{ghost} met you head-on.",
    Kind.CUT_OFF: "{ghost} cut you off at a junction.",
    Kind.OVERTAKEN: "{ghost} caught you from behind.",
    Kind.RAN_INTO: "You ran into the back of {ghost}.",
}
_NO_CHOICE: Final = "It had no other way to go."
_WHY_BY_CAUSE: Final = {
    Cause.WAVE_REVERSAL: "A timer makes all the ghosts turn round.",
    Cause.ENERGIZER_REVERSAL: "Your energizer made it turn round.",
    Cause.STARTS_LEFT: "Ghosts set off to the left from their door.",
    Cause.STAGED: "This game began with it going that way.",
    Cause.LEAVES_HOUSE: "It was coming out of the house.",
    Cause.WAITS: "It was in the house.",
    Cause.BLUE_TURN: "It took a random turn while it was blue.",
    Cause.CHANCE: "It takes its turns at random.",
}
_WHY_BY_REASON: Final = {
    Reason.SCATTER: "It was going to its corner. You were in the way.",
    Reason.SHY: "It got near you, so it ran for its corner.",
    Reason.HOME: "It was on its way home.",
}
_MODES: Final = {
    Reason.SCATTER: "scatter",
    Reason.CHASE: "chase",
    Reason.ELROY: "Elroy chasing through scatter",
    Reason.SHY: "chase, but too near Pac-Man",
    Reason.FRIGHTENED: "blue",
    Reason.HOME: "going home",
    Reason.CHANCE: "a random character",
}


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def clock(frames: int) -> str:
    minutes, seconds = divmod(frames // FPS, 60)
    return f"{minutes}:{seconds:02}"


def what_happened(death: Death) -> str:
    *most, last = [name.title() for name in death.cornered_with] or [""]
    others = f"{', '.join(most)} and {last}" if most else last
    return _WHAT[death.kind].format(ghost=death.caught_by.title(), others=others)


def why(death: Death) -> str:
    """Why the ghost came that way, in a child's words."""
    move = death.approach.move
    if move.cause not in (Cause.NEAREST, Cause.TIE) or move.decision is None:
        return _WHY_BY_CAUSE.get(move.cause, _NO_CHOICE)
    if move.decision.reason in _WHY_BY_REASON:
        return _WHY_BY_REASON[move.decision.reason]
    return f"It aimed {_aim(death, move.decision)}."


def _character(death: Death) -> Character:
    return Character.parse(death.history.catcher(death.frame).character)


def _has_up_bug(decision: DecisionView) -> bool:
    """Nothing else puts the tile ahead of Pac-Man in both another column and another row."""
    aim, pacman = decision.aim, decision.pacman_tile
    return aim is not None and pacman is not None and aim[0] != pacman[0] and aim[1] != pacman[1]


def _aim(death: Death, decision: DecisionView) -> str:
    character = _character(death)
    if decision.blinky_tile is not None and character.doubles is not None:
        other = "itself" if character.doubles == death.caught_by else character.doubles.title()
        if all(ghost.name != character.doubles for ghost in death.board(death.frame).ghosts):
            other = "the house"  # A ghost that the rules leave out counts as at the door.
        return f"at the far side of you from {other}"
    if not character.ahead:
        return "right at you"
    side = "ahead of" if character.ahead > 0 else "behind"
    aim = f"{count_of(abs(character.ahead), 'tile')} {side} you"
    return f"{aim}, and to one side" if _has_up_bug(decision) else aim


def _place(tile: Tile) -> str:
    return f"({tile[0]},{tile[1]})"


def why_in_detail(death: Death) -> str:
    """The same in the X-ray's terms, with the numbers from which it can be checked."""
    move, decision = death.approach.move, death.approach.move.decision
    text = f"{count_of(death.frame - death.approach.frame, 'frame')} before, it went"
    text += f" {move.direction.name.lower()}" if move.direction else " nowhere"
    text += f" at {_place(move.tile)}" if move.tile else ""
    if decision is None or decision.target is None or len(decision.candidates) < 2:
        return f"{text}: {move.cause.name.lower().replace('_', ' ')}."
    text += f": {_MODES[decision.reason]}, with its target at {_place(decision.target)}."
    if decision.reason in (Reason.CHASE, Reason.ELROY) and decision.pacman_tile is not None:
        text += f" Pac-Man was at {_place(decision.pacman_tile)}"
        if decision.aim is not None and decision.aim != decision.pacman_tile:
            text += f", and the tile ahead was {_place(decision.aim)}"
            text += ", by the up bug" * _has_up_bug(decision)
        if decision.blinky_tile is not None:
            text += f"; it doubled the line from {_place(decision.blinky_tile)}"
        text += "."
    ways = [f"{way.name.lower()} {distance}" for way, distance in decision.candidates.items()]
    text += f" Squared distances: {', '.join(ways)}."
    return text + " A tie goes to up, then left, then down." * (move.cause is Cause.TIE)


def advice(death: Death) -> str:
    """What to do at the mistake."""
    if (mistake := death.mistake) is None:
        if death.last_escape is None:
            return "No way out was found. There may have been one."
        return "This way out needs very good timing."
    direction = mistake.turns[0].direction
    way = direction.name.lower()
    if mistake.taken is None:
        return f"Go {way} here. Do not wait."
    if mistake.taken is direction:
        return f"Go {way} sooner here."
    back = Direction(direction.value ^ 2)
    if mistake.heading is back:
        return f"Turn back here, and go {way}."
    if mistake.heading is direction and mistake.taken is back:
        return f"Keep going {way} here. Do not turn back."
    verb = "Keep going" if direction is mistake.heading else "Go"
    return f"{verb} {way} here, not {mistake.taken.name.lower()}."


def mistake_in_detail(death: Death) -> str:
    if (mistake := death.mistake) is None:
        return "The search found no way out that forgives late steering."
    turns = [f"{turn.direction.name.lower()} at {_place(turn.tile)}" for turn in mistake.turns]
    return f"{_before(death, mistake.frame)}. The way out: {', '.join(turns)}."


def escape_in_detail(death: Death) -> str:
    if death.last_escape is None:
        return "The search found no escape, though there may have been one."
    return f"{_before(death, death.last_escape)}."


def _before(death: Death, frame: int) -> str:
    return f"Frame {frame}, {count_of(death.frame - frame, 'frame')} before"
