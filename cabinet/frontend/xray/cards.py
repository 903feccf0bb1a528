"""The words of a card: what a ghost will do next, and why."""

from enum import Enum, auto
from typing import Final, NamedTuple

from cabinet.board import Board, Look, Reason, Tile
from cabinet.explain import Cause, Event, Move

LETTERS: Final = 11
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
    CONDITION = auto()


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


def _ways(move: Move) -> list[Line]:
    """With a target, its tile and the ghost's, from which the squared distances can be checked."""
    decision = move.decision
    if decision is None or move.direction not in decision.candidates:
        return [Line(move.direction.name, Role.CHOICE)] if move.direction else []
    lines = []
    if decision.target is not None:
        lines += [_tile_line("AIM", decision.target), _tile_line("AT", decision.tile)]
    for way, distance in decision.candidates.items():
        text = way.name if distance is None else _spread(way.name, distance)
        lines.append(Line(text, Role.CHOICE if way is move.direction else Role.PLAIN))
    return lines


def _counters(board: Board, name: str) -> list[Line]:
    house = board.house
    dots = house.dots[board.settings.rules.playing.index(name)]
    counts = (("DOTS", dots), ("IDLE", house.idle))
    return [Line(_spread(word, "{}/{}".format(*count))) for word, count in counts if count]


def card(board: Board, name: str, move: Move) -> list[Line]:
    lines = [Line(_heading(board, name, move)), *_ways(move)]
    lines += map(Line, _CAUSES[move.cause])
    if move.cause is Cause.WAITS:
        lines += _counters(board, name)
    if move.unless:
        words = ("UNLESS", *(_EVENTS[event] for event in move.unless))
        lines += [Line(word, Role.CONDITION) for word in words]
    return lines
