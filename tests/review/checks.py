"""A review's claims, checked by playing replays from power-on. Nothing here uses its code."""

import re
from itertools import islice, pairwise, product
from typing import NamedTuple

from cabinet import Board, Direction, Phase, Place, Switch
from cabinet.explain import Cause
from cabinet.review import words

STICK = (Switch.NONE, Switch.LEFT, Switch.RIGHT, Switch.UP, Switch.DOWN)


def board_at(replay, frame):
    board = Board(replay.settings)
    for switches in replay.frames(0, frame):
        board.step(switches)
    return board


def deaths_in(replay):
    board, found, was_dying = Board(replay.settings), [], False
    for switches in replay:
        board.step(switches)
        if board.dying and not was_dying and board.in_game and board.dots_left:
            found.append((board.frame, board.player, board.level, board.caught_by.name))
        was_dying = board.dying
    return found


def check_gets_away(game, branch, fork, death):
    """The branch is the game up to the fork, and then lives 120 frames past the death."""
    assert branch.settings == game.settings
    assert list(branch.frames(0, fork)) == list(game.frames(0, fork))
    assert len(branch) == death.frame + 120
    board = board_at(branch, fork)
    assert board.steerable
    for switches in branch.frames(fork):
        assert switches in STICK
        board.step(switches)
        assert not board.dying
        if board.phase is Phase.CLEARED:
            assert board.dots_left == 0
            return


def is_at_centre(pacman):
    across, down = pacman.heading.delta
    return across * (pacman.x % 8 - 3) + down * (pacman.y % 8 - 4) >= 0


def gets_away_steering_late(replay, death, late, corner_delays):
    """Follow the turns of the way out by where Pac-Man is, as a person would."""
    board, graph = death.board(death.mistake.frame), death.history.graph
    for switches in replay.frames(board.frame, board.frame + late):
        board.step(switches)
    held = death.mistake.turns[0].direction
    to_come = list(zip(death.mistake.turns[1:], corner_delays, strict=False))
    waited = 0
    while board.steerable and board.frame < death.frame + 120:
        board.step(held)
        if to_come and board.pacman.heading is held:
            (corner, direction), delay = to_come[0]
            tile = board.pacman_tile
            waited += corner in (tile, graph.neighbour(tile, held))
            if waited > delay or (tile == corner and is_at_centre(board.pacman)):
                held, waited, to_come = direction, 0, to_come[1:]
    return not board.dying


def any_steering_survives(board, until):
    """By trying all five positions of the stick in every frame."""
    waiting, seen = [board], set()
    while waiting:
        board = waiting.pop()
        if board.frame == until or not board.dots_left:
            return True
        for switches in STICK:
            child = board.copy()
            child.step(switches)
            if not child.dying and (key := child.play_key()) not in seen:
                seen.add(key)
                waiting.append(child)
    return False


class _Frame(NamedTuple):
    pacman: object
    ghosts: dict


def check_reason(replay, death):
    """The stated move is the one that the ghost made, and the last in which it had a choice."""
    first = death.history.first
    board, frames = board_at(replay, first), {}
    for switches in [*replay.frames(first, death.frame), None]:
        frames[board.frame] = _Frame(board.pacman, {ghost.name: ghost for ghost in board.ghosts})
        if switches is not None:
            board.step(switches)
    track = {frame: seen.ghosts[death.caught_by] for frame, seen in frames.items()}
    at, move = death.approach
    before, after = track[at], track[at + 1]

    for ghost, then in islice(pairwise(track.values()), at + 1 - first, None):
        assert ghost.place is Place.OUT
        if ghost.ahead != then.ahead:
            assert then.heading is ghost.next_heading, "it turned back later"
            decision = ghost.decision
            if decision and decision.tile == ghost.ahead and decision.choice is then.heading:
                assert len(decision.candidates) < 2, "it chose again later"

    if before.place is not Place.OUT:
        assert move.cause in (Cause.LEAVES_HOUSE, Cause.WAITS)
        return
    assert after.heading is move.direction or before.ahead == after.ahead
    if move.cause in (Cause.WAVE_REVERSAL, Cause.ENERGIZER_REVERSAL):
        assert after.heading.delta == tuple(-step for step in before.heading.delta)
    if move.decision is None:
        return
    assert move.decision == before.decision
    assert (move.decision.tile, move.decision.choice) == (before.ahead, after.heading)
    made = min(f for f in track if all(track[g].decision == before.decision for g in range(f, at)))
    if made > first and len(move.decision.candidates) > 1:
        _check_words(words.why(death), move.decision, frames[made], track[made], death.caught_by)


def _check_words(sentence, decision, seen, ghost, name):
    """Work the target out from the sentence alone, and from where everyone was."""
    (col, row), heading, target = seen.pacman.tile, seen.pacman.heading, decision.target
    if sentence == "It aimed right at you.":
        assert target == (col, row)
    elif match := re.fullmatch(r"It aimed (\d+) tiles? (ahead of|behind) you(.*)\.", sentence):
        lead = int(match[1]) * (1 if match[2] == "ahead of" else -1)
        across, down = (-1, -1) if match[3] else heading.delta
        assert heading is Direction.UP or not match[3]
        assert target == (col + lead * across, row + lead * down)
    elif match := re.fullmatch(r"It aimed at the far side of you from (\w+)\.", sentence):
        other = seen.ghosts[name if match[1] == "itself" else match[1].lower()].ahead
        assert (other[0] + target[0], other[1] + target[1]) == tuple(2 * n for n in decision.aim)
    elif sentence == "It aimed at the far side of you from the house.":
        origin = 2 * decision.aim[0] - target[0], 2 * decision.aim[1] - target[1]
        assert origin == (13, 14)
    elif "corner" in sentence:
        assert not (0 <= target[0] < 28 and 2 <= target[1] < 34) or "corner=" in ghost.character
        assert ("near" in sentence) == (decision.pacman_tile is not None)
    else:
        assert "random" in sentence
        assert target is None


def check_review(replay, found):
    listed = [(d.frame, d.player, d.level, d.caught_by) for d in found.deaths]
    assert listed == deaths_in(replay)
    for death in found.deaths:
        check_reason(replay, death)
        assert (death.escape is None) == (death.last_escape is None)
        if death.escape is not None:
            check_gets_away(replay, death.escape, death.last_escape, death)
        if death.mistake is not None:
            assert death.mistake.frame + 8 <= death.last_escape
            check_gets_away(replay, death.mistake.replay, death.mistake.frame, death)
            for late, delays in product(range(9), ([0] * 4, [99] * 4, [7, 0, 99, 9])):
                assert gets_away_steering_late(replay, death, late, delays), (late, delays)
    for level in found.levels:
        assert level.points <= level.most_points
