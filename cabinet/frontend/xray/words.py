"""What the ghosts are doing and why, in sentences.

On a running board they say only what lasts for seconds. On a still one they give each next move.
"""

from collections.abc import Iterator
from typing import Final

from cabinet import explain
from cabinet.board import (
    GHOST_NAMES,
    Board,
    Character,
    GhostView,
    Look,
    Phase,
    Place,
    Reason,
    screen,
)
from cabinet.explain import Cause, Event, Move
from cabinet.formats.words import plural
from cabinet.frontend.ui.panel import Block, Table, Text
from cabinet.frontend.xray.marks import on_screen
from cabinet.render import palette
from cabinet.render.monitor import FPS

_MODES: Final = {
    Reason.SCATTER: "scatters",
    Reason.CHASE: "chases",
    Reason.ELROY: "keeps chasing",
    Reason.SHY: "backs off",
    Reason.FRIGHTENED: "is blue",
    Reason.HOME: "goes home",
    Reason.CHANCE: "wanders",
}
_CAUSES: Final = {
    Cause.NEAREST: ("", "the nearest way"),
    Cause.TIE: ("", "which wins a tie"),
    Cause.ONLY_WAY: ("", "the only way"),
    Cause.DEAD_END: ("", "with no way open"),
    Cause.ROUTE_HOME: ("", "the shortest way home"),
    Cause.BLUE_TURN: ("", "at random"),
    Cause.CHANCE: ("", "at random"),
    Cause.WAVE_REVERSAL: ("turns back", "for a new wave"),
    Cause.ENERGIZER_REVERSAL: ("turns back", "for the energizer"),
    Cause.NO_TURN_ZONE: ("may not turn", "through the green zone"),
    Cause.TUNNEL: ("may not turn", "through the tunnel"),
    Cause.STARTS_LEFT: ("may not turn", "as all do from the door"),
    Cause.STAGED: ("may not turn", "as it was staged"),
    Cause.ENTERS_HOUSE: ("goes home", "into the house"),
    Cause.LEAVES_HOUSE: ("sets off", "out of the house"),
    Cause.WAITS: ("waits", ""),
    Cause.EATEN_IN_HOUSE: ("was just eaten", ""),
}
"""What the ghost does, unless its mode says that; and why it goes the way that it does."""
_MEALS: Final = {
    Event.ENERGIZER: "an energizer",
    Event.GHOST_EATEN: "a ghost",
    Event.ELROY: "the dot that speeds it up",
}


def xray_words(board: Board, view: str | None, *, is_still: bool) -> tuple[Block, ...]:
    """The wave, and then a short text for each ghost, or one ghost's whole working."""
    if board.phase not in (Phase.GET_READY, Phase.PLAY):
        return ()
    moves = explain.moves(board) if is_still else {}
    blocks: list[Block] = [Text(_wave(board, is_still), palette.SKY)]
    for ghost in board.ghosts:
        if view in ("all", ghost.name):
            move = moves.get(ghost.name)
            words = next_move(board, ghost, move) if move else _habit(board, ghost)
            icon = "ghost-right-0", screen.GHOST_COLOURS[GHOST_NAMES.index(ghost.name)]
            blocks.append(Text(words, icon=icon))
        if view == ghost.name:
            blocks += distances(move)
            blocks += [Text(note, palette.PEACH) for note in _notes(board, ghost, is_still)]
    return tuple(blocks)


def _time(frames: int, is_still: bool) -> str:
    return plural(frames, "frame") if is_still else f"{-(-frames // FPS)} s"


def _wave(board: Board, is_still: bool) -> str:
    wave, fright = board.wave, board.fright.frames_left
    if fright:
        return f"The energizer lasts another {_time(fright, is_still)}."
    left = wave.frames_left
    end = "from now on" if left is None else f"for another {_time(left, is_still)}"
    return f"Wave {wave.number}: ghosts {'scatter' if wave.scatter else 'chase'} {end}."


def _habit(board: Board, ghost: GhostView) -> str:
    character = Character.parse(ghost.character)
    if ghost.eyes:
        habit = "was eaten, and goes home"
    elif count := board.house.dots[board.settings.rules.playing.index(ghost.name)]:
        habit = f"waits, and has counted {count.value} of {plural(count.limit, 'dot')}"
    elif ghost.place is not Place.OUT:
        habit = "comes out of the house"
    elif ghost.blue or character.random:
        habit = f"{'is blue, and ' if ghost.blue else ''}turns at random"
    elif board.wave.scatter and not (ghost.name == "blinky" and board.elroy.stage):
        habit = "scatters to its own corner"
    elif character.doubles:
        habit = f"closes in opposite {character.doubles.title()}"
    else:
        habit = f"aims {_aim(character)}{', but is shy' if character.shy else ''}"
    return f"{ghost.name.title()} {habit}."


def _aim(character: Character) -> str:
    tiles = plural(abs(character.ahead), "tile")
    side = "ahead of" if character.ahead > 0 else "behind"
    return f"{tiles} {side} Pac-Man" if character.ahead else "at Pac-Man"


def verb(ghost: GhostView, move: Move) -> str:
    """What a ghost is doing as it makes a move, to follow its name."""
    if move.decision is None:
        return _CAUSES[move.cause][0]
    is_blue = ghost.blue and ghost.look in (Look.BLUE, Look.WHITE)
    if move.decision.reason is Reason.FRIGHTENED and not is_blue:
        return "was blue"
    return _MODES[move.decision.reason]


def next_move(board: Board, ghost: GhostView, move: Move) -> str:
    if move.cause is Cause.WAITS:
        return _habit(board, ghost)
    words = f"{ghost.name.title()} {verb(ghost, move)}"
    if move.direction is not None:
        words += f". It will go {move.direction.name.lower()}, {_CAUSES[move.cause][1]}"
    if move.unless:
        words += f", unless Pac-Man first eats {' or '.join(_MEALS[each] for each in move.unless)}"
    return f"{words}."


def distances(move: Move | None) -> list[Table]:
    """If the move was measured: for each open way, the tiles across and down to the target."""
    if move is None or move.cause not in (Cause.NEAREST, Cause.TIE):
        return []
    assert move.decision and move.decision.target and move.direction is not None
    (col, row), (target_col, target_row) = move.decision.tile, move.decision.target
    ways, rows = move.decision.candidates, []
    for way, distance in ways.items():
        across, down = target_col - col - way.delta[0], target_row - row - way.delta[1]
        rows.append((way.name.title(), f"{abs(across)}² + {abs(down)}² = {distance}"))
    return [Table(tuple(rows), ("Way", "Tiles to target"), (list(ways).index(move.direction),))]


def _notes(board: Board, ghost: GhostView, is_still: bool) -> Iterator[str]:
    """The rules that one ghost is under, and what its marks mean."""
    character, house, elroy = Character.parse(ghost.character), board.house, board.elroy
    if ghost.place is Place.WAITING and ghost.name != "blinky":
        idle = _time(house.idle.limit - house.idle.value, is_still)
        yield f"The next ghost also leaves if no dot is eaten for {idle}."
        if house.shared:
            yield "After a death they all count the same dots, until Clyde's 32."
        return
    if character.doubles:
        start = f"In a chase it draws a line from {character.doubles.title()}"
        yield f"{start} to the spot {_aim(character)}, and doubles it. The box is its target."
    elif not character.random:
        yield f"The box is its target. In a chase it aims {_aim(character)}."
    if character.shy:
        yield f"Inside the circle of {plural(character.shy, 'tile')}, it backs off to its corner."
    aim = explain.aims(board).get(ghost.name) if is_still else None
    if aim and aim.intended:
        yield "Pac-Man faced up, so a bug moved its aim left of the white mark."
    if aim and aim.target != on_screen(aim.target):
        yield "The arrow points to a target beyond the maze."
    if ghost.name == "blinky":
        if elroy.stage:
            yield "With few dots left it is faster, and never scatters: players call it Elroy."
        if elroy.dots_to_next is not None:
            dots = plural(elroy.dots_to_next, "dot")
            yield f"It speeds up {f'in {dots}' if elroy.dots_to_next else 'once Clyde is out'}."
