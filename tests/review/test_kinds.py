"""Each kind of death, staged so that the answer is known beforehand."""

import pytest

from cabinet import Game, Rules, Switch
from cabinet.review import Kind, review, words
from tests.review.checks import check_review

ALONE = {"blinky": None, "pinky": None, "inky": None, "clyde": None, "mode": "chase"}


def death_of(held, **staged):
    game = Game.stage(**{**ALONE, **staged})
    game.hold(held, until=lambda board: board.dying)
    found = review(game.replay)
    check_review(game.replay, found)
    return found.deaths[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "held", "staged"),
    [
        (Kind.HEAD_ON, Switch.LEFT, {"pacman": ((10, 32), "left"), "blinky": ((2, 32), "right")}),
        (Kind.STANDING, Switch.LEFT, {"pacman": ((2, 32), "left"), "blinky": ((11, 32), "left")}),
        (
            Kind.OVERTAKEN,
            Switch.LEFT,
            {"pacman": ((24, 32), "left"), "blinky": ((26, 32), "left"), "level": 21},
        ),
        (Kind.CUT_OFF, Switch.LEFT, {"pacman": ((9, 8), "left"), "blinky": ((6, 11), "up")}),
        (
            Kind.RAN_INTO,
            Switch.LEFT,
            {
                "pacman": ((11, 32), "left"),
                "blinky": ((9, 32), "left"),
                "rules": Rules(ghost_speed=25),
            },
        ),
        (
            Kind.BLUE_ENDED,
            Switch.LEFT,
            {"pacman": ((11, 32), "left"), "blinky": ((3, 32), "right"), "fright": 25},
        ),
        (
            Kind.REVERSAL,
            Switch.LEFT,
            {"pacman": ((11, 32), "left"), "blinky": ((8, 32), "left"), "wave_left": 10},
        ),
        (
            Kind.REVIVED,
            Switch.NONE,
            {
                "pacman": ((9, 14), "left"),
                "blinky": ((12, 14), "right"),
                "clyde": ((26, 32), "left"),
                "eyes": "blinky",
                "fright": True,
            },
        ),
    ],
)
def test_a_staged_death_is_of_its_kind(kind, held, staged):
    death = death_of(held, **staged)
    assert (death.kind, death.caught_by) == (kind, "blinky")
    assert "Blinky" in words.what_happened(death)


def test_it_takes_a_second_ghost_to_corner_pac_man():
    staged = {"pacman": ((6, 32), "left"), "blinky": ((1, 31), "down")}
    assert death_of(Switch.LEFT, **staged).kind is Kind.HEAD_ON
    assert death_of(Switch.LEFT, **staged, pinky=((26, 4), "left")).kind is Kind.HEAD_ON
    death = death_of(Switch.LEFT, **staged, pinky=((11, 32), "left"))
    assert (death.kind, death.cornered_with) == (Kind.CORNERED, ("pinky",))
    assert words.what_happened(death) == "Blinky cornered you, with Pinky."


def test_a_mistake_at_a_junction_names_both_ways():
    death = death_of(
        Switch.LEFT,
        pacman=((15, 32), "left"),
        blinky=((1, 29), "down"),
        pinky=((18, 32), "left"),
    )
    assert (death.mistake.tile, words.advice(death)) == ((12, 32), "Go up here, not left.")
