"""The mistake and its reason, in positions staged so that the answer is known beforehand."""

from pathlib import Path

import pytest

from cabinet import Direction, Game, Replay, Switch
from cabinet.pilot.player import Crowd, SimulatedPlayer
from cabinet.review import Kind, Theme, review, words
from cabinet.review.death import analyse
from cabinet.timeline import Timeline
from cabinet.work import finish
from tests.review.checks import check_mistake
from tests.review.people import VARIANTS, play_noisily
from tests.review.test_kinds import ALONE, death_of

pytestmark = pytest.mark.slow

GAMES = Path(__file__).parent / "games"
"""Scripted players' games, whose reviews once disagreed with their pictures."""


def reviewed(name, number):
    timeline = Timeline(Replay.load(GAMES / f"{name}.replay"))
    finish(timeline.explore(lambda: len(timeline.deaths) == number))
    death = finish(analyse(timeline, timeline.deaths[-1]))
    if death.mistake is not None:
        check_mistake(timeline.replay, death)
    return death


def test_a_crowd_sent_into_a_pincer_is_caught_and_one_sent_past_it_is_not():
    ghosts = {"blinky": ((1, 29), "down"), "pinky": ((15, 32), "left")}
    board = Game.stage(**{**ALONE, **ghosts}, pacman=((12, 32), "left")).board
    odds = {way: finish(Crowd(board, way, 180).grow(10)) for way in (Direction.LEFT, Direction.UP)}
    assert odds[Direction.LEFT] == 0 and odds[Direction.UP] >= 0.8
    assert board.frame == 0


def test_a_seed_always_plays_alike_and_another_differently():
    played = [finish(SimulatedPlayer(seed).play(Game.stage().board, 400)) for seed in (1, 1, 2)]
    assert played[0] == played[1] != played[2]


def test_a_slower_player_turns_back_later_from_a_ghost_ahead():
    def turns_back_after(delay):
        game = Game.stage(**{**ALONE, "blinky": ((1, 29), "down")}, pacman=((11, 32), "left"))
        return finish(SimulatedPlayer(1, delay).play(game.board, 90)).index(Switch.RIGHT)

    assert turns_back_after(1) < turns_back_after(30)


@pytest.mark.parametrize(
    ("theme", "held", "staged"),
    [
        (
            Theme.ENERGIZER,
            Switch.RIGHT,
            {
                "pacman": ((22, 29), "right"),
                "blinky": ((21, 28), "down"),
                "pinky": ((13, 32), "right"),
                "inky": ((21, 19), "down"),
            },
        ),
        (
            Theme.FLASHING,
            Switch.LEFT,
            {"pacman": ((14, 32), "left"), "blinky": ((1, 32), "right"), "fright": 50},
        ),
        (
            Theme.KEEP_MOVING,
            Switch.LEFT,
            {"pacman": ((7, 26), "left"), "blinky": ((6, 12), "down"), "dots": [(26, 4)]},
        ),
    ],
)
def test_the_reason_fits_the_position(theme, held, staged):
    assert death_of(held, **staged).theme is theme


def test_the_mistake_is_the_junction_long_before_the_last_escape():
    death = reviewed("wall", 1)
    assert (death.mistake.tile, death.theme) == ((21, 17), Theme.TUNNEL)
    assert death.frame - death.mistake.frame > 100 > 10 > death.frame - death.last_escape


def test_a_way_out_that_eats_an_energizer_says_so_and_marks_it():
    death = reviewed("energizer", 2)
    assert "energizer" in words.TIPS[death.theme] and death.mistake.way_out.place == (26, 26)


def test_a_ghost_that_has_just_turned_in_from_the_side_was_not_being_followed():
    assert reviewed("words-1", 1).kind is Kind.CUT_OFF


def test_turning_back_into_a_chaser_is_shown_half_a_second_before_the_catch():
    death = reviewed("contradicts", 2)
    assert (death.theme, death.frame - death.mistake.frame) == (Theme.FOLLOWED, 30)
    assert words.advice(death).endswith("left here. Do not turn back.")


def test_a_slip_in_the_last_moment_is_not_called_unforeseeable_nor_taught_as_a_reflex():
    game = play_noisily(VARIANTS[5](29), 29, frames=500)
    (death,) = review(game.replay).deaths
    assert (death.mistake, death.theme) == (None, Theme.SLIP)
