"""Rewinding and branching, against boards that were simply played straight through."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet import Game, Phase, Replay, Switch
from cabinet.frontend.play import timeline
from cabinet.frontend.play.timeline import Timeline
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
    straight = Timeline(line.recording().copy())
    straight.seek(len(straight.replay))
    assert line.board.key() == straight.board.key()
    assert line.level_starts_until(line.board.frame) == straight.level_starts


def test_past_the_longest_replay_the_board_goes_on_unrecorded(monkeypatch):
    monkeypatch.setattr(timeline, "MAX_FRAMES", 500)
    line = Timeline(Replay())
    for _ in range(800):
        line.step(Switch.NONE)
    line.seek(100)
    assert (line.board.frame, len(line.recording())) == (800, 500)
