"""The words of a card: what a ghost will do next, and why."""

from enum import Enum, auto
from typing import Final, NamedTuple

from cabinet.board import Board, Character, Look, Reason, Tile
from cabinet.explain import Cause, Event, Move

LETTERS: Final = 12
"""The most on a line."""

_MODES: Final = {
    Reason.SCATTER: "SCATTERS",
    Reason.CHASE: "CHASES",
    Reason.ELROY: "ELROY",
    Reason.SHY: "TOO NEAR",
    Reason.FRIGHTENED: "BLUE",
    Reason.HOME: "GOES HOME",
    Reason.CHANCE: "WANDERS",
}
_HEADINGS: Final = {
    Cause.WAVE_REVERSAL: "TURNS BACK",
    Cause.ENERGIZER_REVERSAL: "TURNS BACK",
    Cause.NO_TURN_ZONE: "NO CHOICE",
    Cause.TUNNEL: "NO CHOICE",
    Cause.STARTS_LEFT: "NO CHOICE",
    Cause.STAGED: "NO CHOICE",
    Cause.ENTERS_HOUSE: "GOES HOME",
    Cause.WAITS: "WAITS",
    Cause.LEAVES_HOUSE: "SETS OFF",
    Cause.EATEN_IN_HOUSE: "EATEN",
}
"""For a move that carries out no decision. Any other is headed by the ghost's mode."""
_CAUSES: Final = {
    Cause.NEAREST: ("NEAREST",),
    Cause.TIE: ("WINS A TIE",),
    Cause.ONLY_WAY: ("ONLY WAY",),
    Cause.DEAD_END: ("NO WAY OPEN",),
    Cause.ROUTE_HOME: ("SHORTEST", "WAY HOME"),
    Cause.BLUE_TURN: ("RANDOM TURN",),
    Cause.CHANCE: ("RANDOM TURN",),
    Cause.WAVE_REVERSAL: ("NEW WAVE",),
    Cause.ENERGIZER_REVERSAL: ("ENERGIZER",),
    Cause.NO_TURN_ZONE: ("NO-TURN", "ZONE"),
    Cause.TUNNEL: ("TUNNEL",),
    Cause.STARTS_LEFT: ("AT THE DOOR",),
    Cause.STAGED: ("AS STAGED",),
    Cause.ENTERS_HOUSE: ("INTO THE", "HOUSE"),
    Cause.WAITS: (),
    Cause.LEAVES_HOUSE: ("OUT OF THE", "HOUSE"),
    Cause.EATEN_IN_HOUSE: ("THROUGH THE", "DOOR"),
}
_EVENTS: Final = {
    Event.ENERGIZER: "ENERGIZER",
    Event.GHOST_EATEN: "GHOST EATEN",
    Event.ELROY: "ELROY",
}


class Role(Enum):
    PLAIN = auto()
    CHOICE = auto()
    """The way that the ghost will go."""
    NOTE = auto()
    """A column's heading, or a condition."""


class Line(NamedTuple):
    text: str
    role: Role = Role.PLAIN


def _spread(left: str, right: object) -> str:
    return left + f"{right}".rjust(LETTERS - len(left))


def _tile_line(word: str, tile: Tile) -> Line:
    return Line(_spread(word, f"{tile[0]},{tile[1]}"))


def _heading(board: Board, name: str, move: Move) -> str:
    if move.decision is None:
        return _HEADINGS[move.cause]
    ghost = board.ghost(name)
    still_blue = ghost.blue and ghost.look in (Look.BLUE, Look.WHITE)
    if move.decision.reason is Reason.FRIGHTENED and not still_blue:
        return "WAS BLUE"
    return _MODES[move.decision.reason]


def _traits(character: Character, reason: Reason) -> list[str]:
    """How a ghost that looked at Pac-Man came by its target."""
    shy = [f"SHY RANGE {character.shy}"] if character.shy else []
    if reason is Reason.SHY:
        return shy
    tiles = character.ahead
    aim = f"{abs(tiles)} {'AHEAD' if tiles > 0 else 'BEHIND'}" if tiles else "PAC-MAN"
    if character.doubles:
        return [f"{aim} X2", f"FROM {character.doubles.upper()}", *shy]
    return [aim, *shy]


def _ways(move: Move) -> list[Line]:
    """At a junction, the target's tile and the ghost's let a reader check the squared distances."""
    decision = move.decision
    if decision is None or move.direction not in decision.candidates:
        return [Line(move.direction.name, Role.CHOICE)] if move.direction else []
    lines = [_tile_line("AIM", decision.target)] if decision.target else []
    measured = decision.target is not None and len(decision.candidates) > 1
    if measured:
        lines += [_tile_line("AT", decision.tile), Line("DIST SQUARED", Role.NOTE)]
    for way, distance in decision.candidates.items():
        text = _spread(way.name, distance) if measured else way.name
        lines.append(Line(text, Role.CHOICE if way is move.direction else Role.PLAIN))
    return lines


def _counters(board: Board, name: str) -> list[Line]:
    house = board.house
    dots = house.dots[board.settings.rules.playing.index(name)]
    counts = (("DOTS", dots), ("IDLE", house.idle))
    return [Line(_spread(word, "{}/{}".format(*count))) for word, count in counts if count]


def card(board: Board, name: str, move: Move) -> list[Line]:
    lines = [Line(_heading(board, name, move))]
    if move.decision and move.decision.pacman_tile:
        character = Character.parse(board.ghost(name).character)
        lines += map(Line, _traits(character, move.decision.reason))
    lines += _ways(move)
    lines += map(Line, _CAUSES[move.cause])
    if move.cause is Cause.WAITS:
        lines += _counters(board, name)
    if move.unless:
        words = ("UNLESS", *(_EVENTS[event] for event in move.unless))
        lines += [Line(word, Role.NOTE) for word in words]
    return lines
