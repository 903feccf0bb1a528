"""Rewinding and branching, against boards that were simply played straight through."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet import Board, Game, Phase, Replay, Settings, Switch, timeline
from cabinet.pilot import best_game
from cabinet.timeline import CHECKPOINT_EVERY, Timeline
from cabinet.work import finish
from tests.recordings import frames_of, recording, rough_input

BUTTONS = (Switch.COIN, Switch.START1, Switch.SKIP)


def landmarks(number):
    """The state on each side of every change of phase, and every so often between."""
    found, before = {}, None
    for board in frames_of(number):
        if before is None or board.phase is not before.phase or board.frame % 701 == 0:
            for near in filter(None, (before, board)):
                found[near.frame] = (near.phase, near.key())
        before = board.copy()
    return found


@pytest.mark.slow
def test_going_to_any_frame_in_any_order_finds_the_board_that_was_there():
    phases = set()
    for number in (1, 9, 11):
        expected = landmarks(number)
        line = Timeline(recording(number))
        for frame in random.Random(number).sample(sorted(expected), len(expected)):
            line.seek(frame)
            assert (line.board.phase, line.board.key()) == expected[frame]
            phases.add(line.board.phase)
    assert phases == set(Phase)


@pytest.mark.slow
def test_a_branch_from_any_phase_replays_to_the_same_state_and_spares_the_trunk():
    phases = set()
    for number in (1, 9, 11):
        trunk = Timeline(recording(number))
        for frame, (phase, state) in landmarks(number).items():
            if phase in phases:
                continue
            phases.add(phase)
            trunk.seek(frame + 500)
            trunk.seek(frame)
            branch = trunk.copy()
            for switches in rough_input(frame, 800, BUTTONS):
                branch.step(switches)
            branch.seek(frame + 400)
            saved = Replay.parse(str(branch.recording()))
            assert len(saved) == frame + 400
            assert Game.from_replay(saved).board.key() == branch.board.key()
            assert (trunk.replay, trunk.board.key()) == (recording(number), state)
    assert phases == set(Phase)


REWINDS = st.lists(st.sampled_from((1, 12, 13, 100, 360, -30)), max_size=3)


@pytest.mark.slow
@settings(max_examples=6)
@given(st.lists(st.tuples(st.integers(0, 400), REWINDS), min_size=30, max_size=40))
def test_any_mix_of_rewinding_and_playing_on_is_the_game_that_its_replay_tells(turns):
    line = Timeline(Game.start().replay)
    line.seek(len(line.replay))
    for seed, (frames, rewinds) in enumerate(turns):
        for switches in rough_input(seed, frames, BUTTONS):
            line.step(switches)
        for back in rewinds:
            line.seek(line.board.frame - back)
    straight = Timeline(line.recording())
    straight.seek(len(straight.replay))
    assert line.board.key() == straight.board.key()
    line.drop_future()
    assert (line.milestones, line.levels) == (straight.milestones, straight.levels)


def test_past_the_longest_replay_the_board_goes_on_unrecorded(monkeypatch):
    monkeypatch.setattr(timeline, "MAX_FRAMES", 500)
    line = Timeline(Replay())
    for _ in range(800):
        line.step(Switch.NONE)
    assert (line.board.frame, len(line.recording())) == (800, 500)


@pytest.fixture(scope="module")
def played():
    replay = recording(7)
    replay.truncate(2 * CHECKPOINT_EVERY + 500)
    line = Timeline(replay)
    line.seek(len(replay))
    return line


@pytest.mark.slow
@pytest.mark.parametrize("number", [8, 9])
def test_the_deaths_and_levels_are_those_of_a_board_played_straight_through(number):
    deaths, was_dying = [], False
    for board in frames_of(number):
        if board.in_game and board.dying and not was_dying:
            deaths.append((board.frame, board.caught_by.name, board.player))
        was_dying = board.dying
        if board.in_game:
            points = sum(board.points_by_player)
    line = Timeline(recording(number))
    finish(line.explore())
    assert line.board.frame == 0
    assert [(each.frame, each.ghost, each.player) for each in line.deaths] == deaths != []
    assert sum(each.points for each in line.levels if each.game == line.levels[-1].game) == points


def test_a_restored_timeline_is_as_one_that_was_played_through(played):
    line = Timeline(played.replay.copy(), played.checkpoints())
    assert line.explored == 2 * CHECKPOINT_EVERY
    for frame in (len(played.replay), 2 * CHECKPOINT_EVERY - 1, 100, CHECKPOINT_EVERY + 1):
        finish(line.go_to(frame))
        assert line.board == played.board_at(frame)
    assert line.board == Game.from_replay(played.replay, CHECKPOINT_EVERY + 1).board
    assert line.milestones == played.milestones


def test_only_the_checkpoints_before_a_change_of_input_are_used(played):
    frames = list(played.replay)
    frames[CHECKPOINT_EVERY] ^= Switch.UP
    text, runs = played.checkpoints(), [(1, each) for each in frames]
    assert Timeline(Replay(played.replay.settings, runs), text).explored == CHECKPOINT_EVERY
    assert Timeline(Replay(Settings(lives=2), runs), text).explored == 0


def test_a_damaged_cache_never_gives_a_wrong_board(played):
    text = played.checkpoints()
    for at in range(0, len(text), 197):
        for damaged in (text[:at], f"{text[:at]}~{text[at + 1 :]}"):
            line = Timeline(played.replay, damaged)
            assert text.startswith(line.checkpoints())
            assert line.milestones == [m for m in played.milestones if m.frame <= line.explored]


def test_the_best_games_levels_and_deaths_are_found_without_playing_it_through(monkeypatch):
    best, steps, step = best_game(), [], Board.step
    monkeypatch.setattr(Board, "step", lambda *given: (steps.append(1), step(*given)))
    line = Timeline(best)
    finish(line.explore())
    assert len(steps) < CHECKPOINT_EVERY, "run: python -m tests.remake_checkpoints"
    assert [each.level for each in line.levels] == list(range(1, 257))
    assert [each.points for each in line.levels] == [each.most_points for each in line.levels]
    assert {each.level for each in line.deaths} == {256}
    before = line.board_at(CHECKPOINT_EVERY - 1)
    before.step(next(best.frames(before.frame)))
    assert before == line.board_at(CHECKPOINT_EVERY)
