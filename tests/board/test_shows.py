"""The board's picture and voices against recordings of the original. See tests/shows.py."""

import pytest

from cabinet import Phase
from tests import shows

UNNAMED_ROWS = {"08-deaths": 28, "11-levels-8-to-10": 31}
"""Rows at an intermission's end, in which the original has parts of its own pictures off the
screen's edge. A show has no name for them, and writes `?` and their number."""


def test_all_13_shows_are_here():
    assert len(shows.NAMES) == 13


@pytest.mark.slow
@pytest.mark.parametrize("name", shows.NAMES)
def test_every_cell_voice_and_named_sprite_is_the_originals_on_every_recorded_frame(name):
    played = unnamed = 0
    for board, found in shows.differences(name):
        played += board.phase is Phase.PLAY
        if found:
            where = f"frame {board.frame - 1}: {found[:4]}"
            assert [what for what, _, _ in found] == ["sprites"], where
            assert found[0][1][0].startswith("?") and board.phase is not Phase.PLAY, where
            unnamed += 1
    assert played > 500
    assert unnamed == UNNAMED_ROWS.get(name, 0)
