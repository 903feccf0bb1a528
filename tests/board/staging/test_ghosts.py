"""Staged ghosts. Expected values are the arcade's rules, or a game that was played to there."""

from itertools import groupby, islice

import pytest

from cabinet import Direction, Game, Look, Place, Reason, Replay, Rules, Switch
from cabinet.board import GHOST_NAMES
from tests.recordings import frames_of

STILL = ((21, 4), "up")
DOOR = (111, 116)
HEAD_ON = {"pacman": ((11, 20), "right"), "blinky": ((16, 20), "left")}


def way_through_the_house(board, name):
    """Each place that a ghost comes to, until its eyes are home or it is out of the door."""
    board, places = board.copy(), []
    while (ghost := board.ghost(name)).eyes or ghost.place in (Place.RELEASED, Place.RISING):
        places.append((ghost.x, ghost.y))
        board.step()
        if board.dying or board.ghost(name).eyes != ghost.eyes:
            break
    return [place for place, _ in groupby(places)]


def in_the_house(boards):
    """Each ghost that is on its way in or out, the first time that it is at each place."""
    seen = set()
    for board in boards:
        for ghost in board.ghosts if board.steerable else ():
            is_inside = 88 < ghost.x < 135 and 116 < ghost.y < 150
            key = ghost.name, ghost.x, ghost.y, ghost.heading
            if is_inside and ghost.place is not Place.WAITING and key not in seen:
                seen.add(key)
                yield board, ghost


@pytest.mark.slow
def test_a_ghost_staged_where_a_played_one_entered_or_left_the_house_goes_the_same_way():
    legs = set()
    for board, ghost in in_the_house(islice(frames_of(7), 6000)):
        way = way_through_the_house(board, ghost.name)
        # At each corner of its way, a ghost has its old heading until it next moves.
        if len(way) < 2 or any(
            (new > old) - (new < old) != step
            for old, new, step in zip(way[0], way[1], ghost.heading.delta, strict=True)
        ):
            continue
        position = ghost.tile, ghost.heading, (ghost.x & 7, ghost.y & 7)
        game = Game.stage(pacman=STILL, **{ghost.name: position})
        assert way_through_the_house(game.board, ghost.name)[: len(way)] == way
        legs.add((ghost.name, ghost.heading, ghost.eyes))
    assert len(legs) == 12


@pytest.mark.parametrize("name", GHOST_NAMES)
def test_a_ghost_that_is_entering_comes_to_life_in_its_own_place(name):
    game = Game.stage(pacman=STILL, **{name: "entering"})
    ghost = game.board.ghost(name)
    assert (ghost.x, ghost.y, ghost.look) == (*DOOR, Look.EYES)
    ghost = game.hold(Switch.NONE, 23, until=lambda board: not board.ghost(name).eyes).ghost(name)
    assert ghost.x == {"inky": 95, "clyde": 127}.get(name, 111)


@pytest.mark.parametrize("name", GHOST_NAMES)
def test_a_ghost_that_is_leaving_needs_no_dots_and_comes_out_heading_left(name):
    game = Game.stage(pacman=STILL, after_death=True, **{name: "leaving"})
    ghost = game.hold(Switch.NONE, 81, until=lambda b: b.ghost(name).place == "out").ghost(name)
    assert (ghost.x, ghost.y, ghost.heading) == (*DOOR, Direction.LEFT)


def test_eyes_pass_through_pacman_at_two_pixels_a_frame_and_go_home():
    game = Game.stage(eyes="blinky", **HEAD_ON)
    blinky = game.hold(Switch.RIGHT, 20).ghost("blinky")
    assert (blinky.x, blinky.reason, blinky.target) == (131 - 40, Reason.HOME, (13, 14))
    board = game.hold(Switch.NONE, 200, until=lambda board: not board.ghost("blinky").eyes)
    assert (board.dying, board.ghost("blinky").x, board.ghost("blinky").blue) == (False, 111, False)


@pytest.mark.parametrize(("blue", "dying"), [("blinky", False), ("pinky", True)])
def test_in_a_fright_only_a_ghost_that_is_blue_can_be_eaten(blue, dying):
    game = Game.stage(fright=True, blue=blue, **HEAD_ON)
    assert [ghost.name for ghost in game.board.ghosts if ghost.look == "blue"] == [blue]
    board = game.hold(Switch.RIGHT, until=lambda board: board.dying or board.eating_ghost)
    assert board.dying == dying


@pytest.mark.parametrize(
    ("staged", "blue", "score", "points"),
    [
        ({}, 4, 50, 200),
        ({"ghosts_eaten": 2}, 2, 650, 800),
        ({"ghosts_eaten": 3}, 1, 1450, 1600),
        ({"inky": "entering"}, 3, 250, 400),
        ({"inky": "entering", "ghosts_eaten": 0}, 3, 50, 200),
        ({"blue": ["blinky", "clyde"]}, 2, 650, 800),
    ],
)
def test_the_next_ghost_is_worth_twice_the_last_one_eaten(staged, blue, score, points):
    game = Game.stage(fright=True, **HEAD_ON, **staged)
    assert (sum(g.look == "blue" for g in game.board.ghosts), game.board.score) == (blue, score)
    assert game.hold(Switch.RIGHT, until=lambda board: board.eating_ghost).score == score + points


@pytest.mark.parametrize("name", GHOST_NAMES)
def test_a_ghost_that_is_none_is_left_out_of_every_life_and_of_the_replay(name):
    game = Game.stage(**{name: None})
    others = [other for other in GHOST_NAMES if other != name]
    assert [ghost.name for ghost in game.board.ghosts] == others
    board = game.hold(Switch.NONE, until=lambda board: board.lives == 2 and board.steerable)
    assert [ghost.name for ghost in board.ghosts] == others
    assert Game.from_replay(Replay.parse(str(game.replay))).board == board


def test_the_ghosts_after_one_that_is_left_out_keep_their_own_places():
    rules = Rules(without=("blinky",))
    board = Game.stage(rules=rules, blinky=None, pinky=None, clyde=((6, 8), "up")).board
    assert [(ghost.name, ghost.tile) for ghost in board.ghosts] == [
        ("inky", (11, 17)),
        ("clyde", (6, 8)),
    ]
