"""What may stand for the switches. Boards are compared with each other."""

import pytest

from cabinet import Direction, Game, Switch


def after(switches):
    board = Game.stage(pacman=((6, 8), "left")).board
    for _ in range(9):
        board.step(switches)
    return board


@pytest.mark.parametrize("way", Direction)
def test_a_direction_or_its_name_pushes_the_stick_that_way(way):
    pushed = after(Switch[way.name])
    assert pushed.pacman.heading is way
    assert after(way) == after(way.name) == after(way.name.lower()) == pushed


@pytest.mark.parametrize("junk", ["north", "", "1", None, -1, 256, 1.5, ["left"], (0, 1)], ids=repr)
def test_anything_else_is_refused_by_name_and_runs_no_frame(junk):
    board = after(0)
    with pytest.raises(ValueError, match=r"^switches must be a Switch, a Direction") as caught:
        board.step(junk)
    assert str(caught.value).endswith(f"not {junk!r}") and board == after(0)
