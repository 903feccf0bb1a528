"""Steady time, through the real host on a fake clock."""

import random

import pytest

from cabinet.frontend.pacing import must_restart

HOURS_UP = 5 * 3600


def frames_in_a_minute(cabinet, gaps):
    cabinet.now = HOURS_UP
    cabinet.update()
    first, end = cabinet.board.frame, cabinet.now + 60
    steps = []
    while cabinet.now < end - 1e-6:
        before = cabinet.board.frame
        cabinet.update(seconds=gaps())
        steps.append(cabinet.board.frame - before)
    return cabinet.board.frame - first, steps


# Pyxel's own rate, as its clock drifts with uptime and when drawing is slow.
@pytest.mark.parametrize("updates_a_second", [60, 59.7, 58.8, 62.5, 30, 23, 75])
def test_a_minute_is_3600_frames_whatever_rate_pyxel_keeps(cabinet, updates_a_second):
    frames, _ = frames_in_a_minute(cabinet, lambda: 1 / updates_a_second)
    assert abs(frames - 3600) <= 2


def test_jitter_neither_drops_nor_doubles_a_frame(cabinet):
    chance, late = random.Random(1), [0.0]

    def gap():
        late.append(chance.uniform(-0.004, 0.004))
        return 1 / 60 + late[-1] - late[-2]

    frames, steps = frames_in_a_minute(cabinet, gap)
    assert abs(frames - 3600) <= 2
    assert set(steps) == {1}


def test_after_a_stall_play_goes_on_without_a_burst(cabinet):
    cabinet.play()
    before = cabinet.board.frame
    cabinet.update(seconds=30)
    cabinet.update(10, seconds=0)  # Pyxel catches up with updates back to back.
    assert cabinet.board.frame == before + 1
    cabinet.update(60)
    assert cabinet.board.frame == before + 61


def test_mashing_keys_does_not_speed_the_game_up(cabinet):
    cabinet.update()
    cabinet.tap(*["left", "right"] * 120, seconds=1 / 240)
    assert abs(cabinet.board.frame - 61) <= 2


def test_the_program_restarts_before_pyxels_clock_fails_and_by_choice_only_when_idle():
    day = 24 * 60 * 60
    halves_its_rate = 2**28 / 1000
    assert must_restart(halves_its_rate - 60, is_idle=False)
    assert not must_restart(2 * day, is_idle=False)
    assert [must_restart(days * day, is_idle=True) for days in (0.5, 1.5)] == [False, True]
