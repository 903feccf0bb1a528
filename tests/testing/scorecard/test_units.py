"""A clone in other units is judged as one in the board's. Its rows are the board's, converted."""

import pytest

from cabinet.trace import TraceError
from tests.testing.scorecard.clones import PLAY, recorded, rows

REPLAY = recorded(frames=480)
ROWS = rows(REPLAY)
EVERYONE = ("pacman", "blinky", "pinky", "inky", "clyde")


def placed(convert, table=ROWS, actors=EVERYONE):
    return [
        {
            f"{actor}_{axis}": cell
            for actor in actors
            for axis, cell in zip("xy", convert(row[f"{actor}_x"], row[f"{actor}_y"]), strict=True)
        }
        for row in table[PLAY:]
    ]


@pytest.mark.parametrize("actors", [EVERYONE, ("pacman",)], ids=len)
@pytest.mark.parametrize(
    ("convert", "words"),
    [
        (lambda x, y: (2 * x, 2 * y), "at 16 pixels a tile, with y downwards"),
        (lambda x, y: (x, 288 - y), "y upwards and the screen's top left at (0, 288)"),
        (lambda x, y: (x / 8, y / 8 - 3), "in tiles, with y downwards"),
        (lambda x, y: (int(2.5 * x) + 40, int(720 - 2.5 * y)), "20 pixels a tile, with y upwards"),
    ],
)
def test_the_scale_and_the_way_of_y_are_found(judge, convert, words, actors):
    card = judge(REPLAY, placed(convert, actors=actors))
    assert (card.offset, card.faults) == (PLAY, ())
    assert words in card.notes[2]


def test_a_fault_is_found_in_other_units(judge):
    card = judge(REPLAY, placed(lambda x, y: (3 * x, -3 * y), rows(REPLAY, ghost_speed=90)))
    assert card.rules.ghost_speed == 90


def test_a_fast_actor_alone_is_not_taken_for_another_scale(judge):
    card = judge(REPLAY, placed(lambda x, y: (x, y), rows(REPLAY, speed_up=True), ["pacman"]))
    assert card.rules.speed_up


@pytest.mark.parametrize(
    ("convert", "message"),
    [
        (lambda x, y: (x // 8, y // 8), "the places are in whole tiles"),
        (lambda x, y: (x // 2, y // 2), "larger than a pixel"),
        (lambda x, y: (y, x), "not the board's at any scale or origin"),
        (lambda x, y: (x / 224, y / 288), "not the board's at any scale or origin"),
    ],
)
def test_units_that_cannot_be_compared_are_refused(judge, convert, message):
    with pytest.raises(TraceError, match=message):
        judge(REPLAY, placed(convert))


@pytest.mark.parametrize("style", [".18e", "f", "G"])
def test_whole_numbers_may_be_written_as_floats(judge, style):
    names = ("frame", "score", "fruit", "pacman_x")
    assert judge(
        REPLAY, [{name: format(row[name], style) for name in names} for row in ROWS]
    ).agrees
