"""A stored replay of each version opens whole.

Release 1.0.0 wrote versions 1 and 2, and gave the last rows of their traces. Versions 3 and 4 and
their rows are a recording of our own output.
"""

from pathlib import Path

import pytest

from cabinet import Game, Replay, Switch, trace

LAST_ROWS = {
    1: "532 1 1 3 5 140 14 0 147 236 down "
    "183 36 right normal 14 68 right normal 171 209 down normal 11 241 down normal",
    2: "532 0 1 1 2 80 8 0 123 260 down 141 116 down normal 179 140 left normal 95 139 down normal",
    3: "219 0 1 2 2 12400 160 1 11 36 left "
    "51 137 up normal 24 68 left normal 27 215 down normal 93 212 left normal",
    4: "1519 0 1 3 3 840 76 1 51 215 down "
    "51 174 down normal 196 140 left normal 51 208 down normal",
}


@pytest.mark.parametrize("version", LAST_ROWS)
def test_a_stored_replay_plays_as_it_did_and_is_written_back_byte_for_byte(version):
    path = Path(__file__).parent / "stored" / f"version-{version}.replay"
    replay = Replay.load(path)
    last_row = trace.row(Game.from_replay(replay).board)
    assert " ".join(map(str, last_row)).strip() == LAST_ROWS[version]
    assert str(replay).encode() == path.read_bytes()
    assert str(replay).startswith(f"cabinet-replay {version}\n")


def test_a_staging_of_version_3_waits_as_long_as_it_did():
    """Release 1.1.0 began the second life on this frame."""
    replay = Replay.parse("cabinet-replay 3\nstage\n1100 -\n")
    assert Game.from_replay(replay).board.life_began == 1056
    assert Game.stage().hold(Switch.NONE, 1100).life_began != 1056
