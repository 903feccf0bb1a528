"""A board as plain text, two characters to a tile."""

from typing import Final

from cabinet.board import (
    MAZE_HEIGHT,
    MAZE_WIDTH,
    TOP_ROW,
    Board,
    Direction,
    GhostView,
    Look,
    PacManView,
    Place,
    screen,
)

_ARROWS: Final = {Direction.RIGHT: ">", Direction.DOWN: "v", Direction.LEFT: "<", Direction.UP: "^"}
_FOOD: Final = {screen.DOT: " .", screen.ENERGIZER: " o"}


def text_picture(board: Board) -> str:
    """The maze with its columns and rows numbered, and below it a line for each actor."""
    actors = [("@", "pacman", board.pacman, "")] + [
        (ghost.name[0].upper(), ghost.name, ghost, _ghost_facts(ghost)) for ghost in board.ghosts
    ]
    marks = {actor.tile: mark + _ARROWS[actor.heading] for mark, _, actor, _ in reversed(actors)}
    lines = [_status(board), "   " + "".join(f"{col:>2}  " for col in range(0, MAZE_WIDTH, 2))]
    for row in range(TOP_ROW, TOP_ROW + MAZE_HEIGHT):
        tiles = (marks.get((col, row)) or _tile(board, col, row) for col in range(MAZE_WIDTH))
        lines.append(f"{row:2} {''.join(tiles)}")
    lines += [f"{mark} {name:7}{_place(actor):40}{facts}" for mark, name, actor, facts in actors]
    return "\n".join(line.rstrip() for line in lines)


def _status(board: Board) -> str:
    wave = board.wave
    facts = [
        "dying" if board.dying else _word(board.phase.name),
        f"level {board.level}, score {board.score}, lives {board.lives}",
        f"dots eaten {board.dots_eaten}",
        f"wave {wave.number} ({'scatter' if wave.scatter else 'chase'})",
        f"fright {board.fright.frames_left} frames" if board.energized else "",
        f"Elroy {board.elroy.stage}" if board.elroy.stage else "",
        f"{board.fruit} on show" if board.fruit else "",
    ]
    return ", ".join(filter(None, facts))


def _tile(board: Board, col: int, row: int) -> str:
    tile, colour = board.cell(col, row)
    if tile >= screen.FIRST_WALL:
        return "--" if colour == screen.DOOR else "##"
    return _FOOD.get(tile, "  ")


def _place(actor: PacManView | GhostView) -> str:
    return f"tile {actor.tile}, pixel {actor.x & 7, actor.y & 7}, {_word(actor.heading.name)}"


def _ghost_facts(ghost: GhostView) -> str:
    facts = [] if ghost.place is Place.OUT else [ghost.place.name]
    if ghost.look is not Look.NORMAL:
        facts.append(ghost.look.name)
    if ghost.reason is not None and ghost.target is not None:
        facts.append(f"{ghost.reason.name}, target {ghost.target}")
    return _word(", ".join(facts))


def _word(name: str) -> str:
    return name.lower().replace("_", " ")
