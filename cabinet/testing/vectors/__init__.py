"""Test vectors for other clones: staged cases, with what the board makes of each."""

from collections.abc import Sequence
from typing import Any, Final

from cabinet.board import (
    GHOST_NAMES,
    MAZE_HEIGHT,
    MAZE_WIDTH,
    TOP_ROW,
    Board,
    GhostView,
    PacManView,
    Rules,
    Switch,
    TileCode,
)
from cabinet.formats import vector_json
from cabinet.game import Game
from cabinet.testing.vectors import movement, targets, timers
from cabinet.testing.vectors.case import Case

FILES: Final = (*targets.FILES, *movement.FILES, *timers.FILES)
_FOOD: Final[dict[int, str]] = {TileCode.DOT: ".", TileCode.ENERGIZER: "o"}


def files() -> dict[str, str]:
    """The name and the text of each file."""
    texts = {}
    for name, rule, cases, version in FILES:
        vectors = [_vector(case) for case in cases]
        texts[f"{name}.json"] = vector_json.text(name, rule, _maze(cases[0]), vectors, version)
    return texts


def _maze(case: Case) -> Sequence[str]:
    """On level 256, the maze as the actors find it on the screen."""
    board = Game.stage(level=case.staging.get("level")).board
    if board.level != 256:
        return board.settings.maze.rows
    rows = range(TOP_ROW, TOP_ROW + MAZE_HEIGHT)
    codes = [[board.cell(col, row).tile for col in range(MAZE_WIDTH)] for row in rows]
    return [
        "".join("#" if code >= TileCode.FIRST_WALL else _FOOD.get(code, "_") for code in row)
        for row in codes
    ]


def _vector(case: Case) -> dict[str, Any]:
    named = [name for name in GHOST_NAMES if name in case.staging or name in case.waiting]
    seats = 1 + GHOST_NAMES.index(named[-1]) if named else 0
    game = Game.stage(rules=Rules(ghosts=seats), **case.staging)
    initial = _initial(game.board, named)
    for way, frames in case.stick:
        game.hold(Switch[way.upper()], frames)
    results = _results(game.board)
    expected: dict[str, Any] = {}
    for path in case.expect:
        name, _, fact = path.partition(".")
        if fact:
            expected.setdefault(name, {})[fact] = results[name][fact]
        else:
            expected[name] = results[name]
    runs = [{"stick": way, "frames": frames} for way, frames in case.stick]
    return {"name": case.name, "initial": initial, "input": runs, "expected": expected}


def _initial(board: Board, ghosts: list[str]) -> dict[str, Any]:
    state: dict[str, Any] = {
        "level": board.level,
        "score": board.score,
        "wave": board.wave.number,
        "mode": _mode(board),
        "wave_frames_left": board.wave.frames_left,
        "fright_frames_left": board.fright.frames_left,
        "fruit": board.fruit is not None,
        "after_death": board.house.shared,
        "eaten": sorted(set(Game.stage(level=board.level).board.dots) - set(board.dots)),
        "pacman": _position(board.pacman),
    }
    for name in ghosts:
        counter = board.house.dots[GHOST_NAMES.index(name)]
        waiting = None if counter is None else {"waiting": True, "counter": counter.value}
        state[name] = waiting or _position(board.ghost(name))
        if board.ghost(name).eyes:
            state[name]["eyes"] = True
    return state


def _results(board: Board) -> dict[str, Any]:
    results = {
        "score": board.score,
        "dots_eaten": board.dots_eaten,
        "mode": _mode(board),
        "energized": board.energized,
        "fruit": board.fruit is not None,
        "elroy": board.elroy.stage,
        "caught": board.dying,
        "pacman": _position(board.pacman),
    }
    for ghost, counter in zip(board.ghosts, board.house.dots, strict=True):
        results[ghost.name] = facts = {**_position(ghost), "waiting": counter is not None}
        facts["eyes"] = ghost.eyes
        if (made := ghost.decision) is not None:
            turn = made.choice.name.lower()
            facts["decision"] = {"tile": made.tile, "target": made.target, "turn": turn}
    return results


def _mode(board: Board) -> str:
    return "scatter" if board.wave.scatter else "chase"


def _position(actor: PacManView | GhostView) -> dict[str, Any]:
    pixel = (actor.x & 7, actor.y & 7)
    return {"tile": actor.tile, "pixel": pixel, "direction": actor.heading.name.lower()}
