"""The board against recordings of the original program. Every expected value is from those."""

import pytest

from cabinet import Game, Phase, Replay, Settings, Switch
from cabinet.board.hardware.screen import FIRST_WALL
from cabinet.trace import compare
from tests.recordings import TRACES, first

NAMES = sorted(path.stem for path in TRACES.glob("*.replay"))


def slow_if_long(name):
    is_long = len(Replay.load(TRACES / f"{name}.replay")) > 8000
    return pytest.param(name, marks=[pytest.mark.slow] if is_long else [])


def test_all_27_recordings_are_here():
    assert len(NAMES) == 27


@pytest.mark.slow
@pytest.mark.parametrize("name", [slow_if_long(name) for name in NAMES])
def test_the_board_matches_the_original_in_every_recorded_cell(name):
    assert compare(Replay.load(TRACES / f"{name}.replay"), TRACES / f"{name}.csv.xz") is None


def test_level_256_shows_the_originals_cells():
    game = Game.start(Settings(level=255))
    game.step(Switch.SKIP)
    board = game.hold(Switch.NONE, until=lambda board: board.phase is Phase.PLAY)

    def word(col, row, expected):
        tile, colour = board.cell(col, row)
        any_wall = expected.startswith("##") and tile >= FIRST_WALL
        return f"{'##' if any_wall else format(tile, '02x')}:{colour:02x}"

    rows = [line.split() for line in (TRACES / "level-256-cells.txt").read_text().splitlines()]
    assert (board.level, len(rows)) == (256, 34)
    for row, expected in enumerate(rows, 2):
        assert [word(col, row, cell) for col, cell in enumerate(expected, 12)] == expected


def test_starting_on_level_256_shows_what_arriving_there_does():
    arrived = first(13, lambda board: board.level == 256 and board.phase is Phase.PLAY)
    started = Game.start(Settings(level=256)).board
    maze = [(col, row) for col in range(28) for row in range(2, 34)]
    assert [started.cell(*tile) for tile in maze] == [arrived.cell(*tile) for tile in maze]
