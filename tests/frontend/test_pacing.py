"""Steady time, through the real host on a fake clock."""

from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.frontend.pacing import Pacer, must_restart

HOURS_UP = 5 * 3600


def frames_in_a_minute(cabinet, gap):
    cabinet.now = HOURS_UP
    cabinet.update()
    first, end = cabinet.board.frame, cabinet.now + 60
    while cabinet.now < end - 1e-6:
        cabinet.update(seconds=gap)
    return cabinet.board.frame - first


# Pyxel's own rate, as its clock drifts with uptime and when drawing is slow.
@pytest.mark.slow
@pytest.mark.parametrize("updates_a_second", [60, 59.7, 58.8, 62.5, 30, 23, 75])
def test_a_minute_is_3600_frames_whatever_rate_pyxel_keeps(cabinet, updates_a_second):
    assert abs(frames_in_a_minute(cabinet, 1 / updates_a_second) - 3600) <= 2


@given(st.lists(st.floats(-0.004, 0.004), min_size=1, max_size=100))
def test_jitter_neither_drops_nor_doubles_a_frame(lateness):
    times = (frame / 60 + late for frame, late in enumerate(cycle(lateness)))
    pacer = Pacer(lambda: next(times))
    assert {pacer.due() for _ in range(600)} == {1}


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
