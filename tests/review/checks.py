"""A review's claims, checked by playing replays from power-on. Nothing here uses its code."""

from itertools import islice, pairwise

from cabinet import Board, Phase, Place, Switch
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


def check_reason(replay, death):
    """The stated move is the one that the ghost made, and the last in which it had a choice."""
    first = death.history.first
    board, track = board_at(replay, first), {}
    for switches in [*replay.frames(first, death.frame), None]:
        track[board.frame] = board.ghost(death.caught_by)
        if switches is not None:
            board.step(switches)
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
        assert move.direction is before.heading.opposite
    if move.decision is None:
        return
    assert move.decision == before.decision
    assert (move.decision.tile, move.decision.choice) == (before.ahead, after.heading)


def check_mistake(replay, death):
    """The way out starts as advised and gets away, and the words fit what it does."""
    mistake, branch = death.mistake, death.mistake.replay
    check_gets_away(replay, branch, mistake.frame, death)
    way = mistake.turns[0].direction
    assert mistake.odds[way] - mistake.odds[mistake.taken or next(iter(mistake.odds))] > 0.28
    assert mistake.turns[0].tile == mistake.tile and way is not mistake.taken

    board = board_at(branch, mistake.arrival)
    assert board.pacman_tile == mistake.tile
    assert next(branch.frames(mistake.arrival)) == way.switch
    energizers, stood, longest = len(board.energizers), 0, 0
    for switches in branch.frames(mistake.arrival, death.frame + 60):
        was = board.pacman
        if board.steerable:
            board.step(switches)
            stood = stood + 1 if board.pacman == was and not board.eating_ghost else 0
            longest = max(longest, stood)
    tip = words.TIPS[death.theme]
    assert ("Wait" in tip) == ("Wait" in words.advice(death)) == (way not in mistake.exits)
    if "Wait" not in tip:
        assert longest < 40
        assert ("energizer" in tip) == (len(board.energizers) < energizers)


def check_review(replay, found):
    listed = [(d.frame, d.player, d.level, d.caught_by) for d in found.deaths]
    assert listed == deaths_in(replay)
    for death in found.deaths:
        check_reason(replay, death)
        assert (death.escape is None) == (death.last_escape is None)
        if death.escape is not None:
            check_gets_away(replay, death.escape, death.last_escape, death)
        if death.mistake is not None:
            check_mistake(replay, death)
    for level in found.levels:
        assert level.points <= level.most_points
