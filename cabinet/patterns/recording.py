"""A level of a recorded game, written as a pattern that moves Pac-Man the same in every frame."""

from collections.abc import Iterator
from dataclasses import replace

from cabinet.board import Board, Phase, Switch
from cabinet.formats.pattern_text import DIE, MAX_STEPS, MAX_WAIT, Step, spell
from cabinet.mazes.graph import graph_of
from cabinet.mazes.stepping import SearchNode
from cabinet.patterns.follow import CLEARED, follow, is_at_wall
from cabinet.patterns.pattern import Pattern
from cabinet.patterns.route import Leg, RouteError, route
from cabinet.replay import Replay
from cabinet.timeline import Timeline
from cabinet.work import Work, finish

_Track = dict[int, tuple[int, int, int]]
"""By frame, Pac-Man's x and y and the score."""


def from_replay(replay: Replay, level: int | None = None) -> Pattern:
    """The first play of a level in a replay, as a pattern. By default it is the first level.

    Raises a ValueError if the game has no such level, or a turn that the notation cannot say.
    """
    return finish(converting(replay, level))


def converting(replay: Replay, level: int | None = None) -> Work[Pattern]:
    """`from_replay` as a long job."""
    if replay.settings.staging is not None:
        raise ValueError("a pattern begins with its level, and this game is staged")
    level, timeline = level or replay.settings.level, Timeline(replay)
    life = yield from timeline.find(lambda each: (each.kind, each.level) == ("life", level))
    if life is None:
        raise ValueError(f"the game does not reach level {level}")
    yield from timeline.go_to(life.frame)
    board = timeline.board
    steps, track = _transcribe(board.copy(), replay.frames(board.frame))
    if not any(step.letter for step in steps):
        raise ValueError(f"Pac-Man makes no turn on level {level}")
    if len(steps) > MAX_STEPS or sum(s.frames + (s.delay or 0) for s in steps) > MAX_WAIT:
        limits = f"{MAX_STEPS:,} steps and {MAX_WAIT:,} frames of waiting"
        raise ValueError(f"level {level} is too long for a pattern, which may have {limits}")
    try:
        legs = route(steps, replay.settings.maze, level, steps.count(DIE) + 1)
    except RouteError as error:
        raise _unsayable(level, steps, error.step) from None
    for leg in legs:
        # A turn that does the same without its delay can be pressed early, which is far easier.
        is_optional = leg.delay is not None and steps[leg.step].tile is not None
        for tried in [leg.changed(leg.tiles, None), leg] if is_optional else [leg]:
            if played := _played_as_recorded(board, tried, track):
                break
        else:
            raise _unsayable(level, steps, leg.step)
        if tried is not leg:
            steps[leg.step] = steps[leg.step]._replace(delay=None)
        board, ending = played
        if ending == CLEARED:
            del steps[leg.step + 1 :]
        if ending:
            break
        yield None
    return Pattern(spell(steps), (level,), replace(replay.settings, level=1))


def _transcribe(board: Board, inputs: Iterator[Switch]) -> tuple[list[Step], _Track]:
    """Play to the level's end, and write each turn with its tile and its exact timing."""
    graph, player = graph_of(board), board.player
    steps: list[Step] = []
    track: _Track = {}
    has_turned_here, frames_here, frames_stood = False, 0, 0
    for switches in inputs:
        before, was_steerable, was_paused = board.pacman, board.steerable, board.eating_ghost
        at_wall = was_steerable and graph.neighbour(before.tile, before.heading) is None
        at_wall = at_wall and is_at_wall(board, before.tile)
        board.step(switches)
        if board.player != player or board.phase in (Phase.CLEARED, Phase.GAME_OVER):
            break
        after = board.pacman
        if was_steerable:
            track[board.frame] = after.x, after.y, board.points
        elif board.steerable:
            steps.append(DIE)
            has_turned_here, frames_here, frames_stood = False, 0, 0
        if not was_steerable:
            continue
        if after.heading is not before.heading:
            letter = after.heading.name[0]
            if graph.neighbour(before.tile, after.heading) is None:
                steps.append(Step(letter, after.tile))  # It entered the tile and turned at once.
            elif frames_stood > 0:
                steps += [Step("", frames=frames_stood), Step(letter, before.tile)]
            else:
                steps.append(Step(letter, None if has_turned_here else before.tile, 0, frames_here))
            has_turned_here = after.tile == (steps[-1].tile or before.tile)
            frames_here = frames_stood = 0
        elif after.tile != before.tile:
            has_turned_here, frames_here, frames_stood = False, 0, 0
        else:
            frames_here += not (was_paused and board.eating_ghost)
            # A wait would count the pause for a ghost, whose length depends on the board's clock.
            is_plain = frames_stood >= 0 and not (has_turned_here or board.eating_ghost)
            frames_stood = frames_stood + at_wall if is_plain else -1
    return steps, track


def _played_as_recorded(board: Board, leg: Leg, track: _Track) -> tuple[Board, int] | None:
    """The board after a leg and how the leg ended, or None if Pac-Man left the recorded track."""
    node, differences = SearchNode(board.copy(), leg.graph), []

    def compare(now: Board) -> None:
        state = now.pacman.x, now.pacman.y, now.points
        differences.append(track.get(now.frame, state) != state)

    node.on_frame = compare
    ending = follow(node, leg)
    return None if any(differences) else (node.board, ending)


def _unsayable(level: int, steps: list[Step], index: int) -> ValueError:
    turn = sum(bool(step.letter) for step in steps[: index + 1])
    tile = next((step.tile for step in steps[index::-1] if step.tile), None)
    return ValueError(
        f"the notation cannot say how Pac-Man moved at turn {turn} of level {level}, near tile "
        f"{tile}: letting go of the stick in a corner can do that"
    )
