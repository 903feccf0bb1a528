"""The board as a value. Boards are compared with each other, so no expected value is stored."""

import copy
import json
import pickle
import subprocess
import sys
import zlib
from collections.abc import Hashable
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet import Board, Game, Phase, Rules, Settings, Switch
from cabinet.board import snapshot
from cabinet.board.flow import attract
from cabinet.board.hardware.timing import Rotor, rotor
from cabinet.board.machine import state_of
from cabinet.board.rules.state import Setup
from cabinet.board.rules.tables import Difficulty, difficulty
from cabinet.board.snapshot import field_names
from cabinet.mazes import generate
from tests.recordings import first, frames_of, recording, rough_input


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def reloaded(board):
    return Board.from_bytes(board.to_bytes(), board.settings)


def in_play(settings=None, frames=400):
    game = Game.start(settings)
    for switches in rough_input(1, frames):
        game.step(switches)
    return game


def slots_of(part, path=()):
    """The path to every field of a state, through the parts that belong to one board."""
    if isinstance(part, list) and part and not isinstance(part[0], int):
        for index, item in enumerate(part):
            yield from slots_of(item, (*path, index))
    elif hasattr(part, "copy") and type(part).__module__.startswith("cabinet"):
        assert not hasattr(part, "__dict__"), f"{type(part).__name__} needs __slots__"
        for name in field_names(type(part)):
            yield from slots_of(getattr(part, name), (*path, name))
    else:
        yield path


def change(board, path):
    owner = state_of(board)
    for step in path[:-1]:
        owner = owner[step] if isinstance(step, int) else getattr(owner, step)
    setattr(owner, path[-1], other_than(getattr(owner, path[-1])))


def other_than(value):
    match value:
        case bool():
            return not value
        case int():
            return value ^ 1
        case str():
            return value + "x"
        case tuple((*most, last)):
            return (*most, other_than(last))
        case bytes() | bytearray() | list() | tuple():
            return value + type(value)([1])
        case Rotor():
            return value.next
        case Difficulty():
            return difficulty(9, Rules(), 244)
        case Setup():
            return Setup(Settings(lives=5))
        case None:
            return (0,) * 10
    return attract.enter if callable(value) else None


# Worked out afresh by a copy from other fields, or empty between frames.
NOT_COPIED = {("life", "pacman", "cell"), ("coins", "free"), ("queue",)}


@pytest.mark.slow
def test_equality_keys_copies_and_pickles_miss_no_field_of_the_state():
    board = in_play().board
    paths = list(slots_of(state_of(board)))
    assert len(paths) > 150
    for path in paths:
        changed = board.copy()
        change(changed, path)
        assert changed != board and changed.key() != board.key(), path
        assert pickled(changed) == changed == reloaded(changed), path
        if path not in NOT_COPIED and path[-1] not in ("x", "y", "coinage"):
            assert changed.copy() == changed, path


def test_boards_that_were_fed_alike_are_equal_and_one_step_makes_them_differ():
    one, other = in_play().board, in_play().board
    assert one == other and len({one.key(), other.key()}) == 1
    before = other.key()
    other.step()
    assert one != other and one.key() == before != other.key()
    assert one != "board"


def test_equality_does_not_depend_on_what_is_cached():
    one = in_play().board
    difficulty.cache_clear()
    assert one == in_play().board
    assert rotor(0x20842084) is rotor(0x20842084, 100)


def test_a_board_cannot_be_hashed_but_its_key_can():
    board = Board()
    with pytest.raises(TypeError, match="unhashable"):
        hash(board)
    assert not isinstance(board, Hashable)
    assert len({board.key(), board.copy().key(), Board(Settings(lives=5)).key()}) == 2


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 9, 11, 15])
def test_a_board_that_is_saved_at_every_step_of_the_flow_ends_where_the_real_one_does(number):
    replay = recording(number)
    relay, step = Board(replay.settings), None
    for switches, board in zip(replay, frames_of(number), strict=True):
        relay.step(switches)
        if state_of(board).next_step is not step or board.frame % 101 == 0:
            relay, step = reloaded(relay), state_of(board).next_step
            assert relay == board


RULES = [
    *(Rules(ghost_speed=speed, pacman_speed=175 - speed) for speed in (25, 37, 90, 99, 149)),
    Rules(ghosts=0),
    Rules(without=("blinky",), characters=("clyde:ahead=-3:doubles=pinky",)),
    Rules(characters=("random",), seed=7, up_bug=False, speed_up=True),
    Rules(fright_seconds=0.5, scatter_seconds=1),
]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_a_game_pickles_under_any_rules_and_goes_on_alike(rules):
    game = in_play(Settings(rules=rules, maze=generate(1)), 200)
    twin = pickled(game)
    assert reloaded(game.board) == game.board
    for switches in rough_input(2, 300):
        game.step(switches)
        twin.step(switches)
    assert (twin.board, twin.replay) == (game.board, game.replay)


def test_those_rules_change_every_field():
    for field in fields(Rules):
        assert len({getattr(rules, field.name) for rules in RULES}) > 1, field.name


def test_a_pickled_board_and_its_key_mean_the_same_in_another_process():
    board = in_play(Settings(rules=Rules(ghost_speed=37))).board
    script = (
        "import pickle, sys; board, key = pickle.load(sys.stdin.buffer);"
        " assert key in {board.key()};"
        " board.step(1); pickle.dump(board, sys.stdout.buffer)"
    )
    sent = pickle.dumps((board, board.key()))
    done = subprocess.run([sys.executable, "-c", script], input=sent, capture_output=True)
    board.step(Switch.LEFT)
    assert pickle.loads(done.stdout) == board


SAVED = in_play().board.to_bytes()


def test_bytes_are_refused_with_other_settings():
    for settings in (Settings(lives=5), Settings(maze=generate(1)), Settings(rules=RULES[0])):
        with pytest.raises(ValueError, match="saved with other settings"):
            Board.from_bytes(SAVED, settings)


def test_bytes_are_refused_once_a_field_has_been_renamed():
    layout, *rest = json.loads(zlib.decompress(SAVED))
    assert layout == snapshot.layout(snapshot.PARTS)

    class Renamed:
        __slots__ = (*field_names(snapshot.PARTS[0])[1:], "renamed")

    other = snapshot.layout([Renamed, *snapshot.PARTS[1:]])
    with pytest.raises(ValueError, match="saved by another version"):
        Board.from_bytes(zlib.compress(json.dumps([other, *rest]).encode()))


def test_bytes_that_are_cut_short_or_too_long_are_refused():
    too_long = zlib.compress(zlib.decompress(SAVED) + b" " * 10**6)
    for data in [too_long, pickle.dumps(Board()), *(SAVED[:end] for end in range(len(SAVED)))]:
        with pytest.raises(ValueError, match="not a saved board"):
            Board.from_bytes(data)


@pytest.mark.slow
@given(st.data(), st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists))
def test_data_of_the_wrong_shape_gives_a_board_or_a_value_error(data, junk):
    saved = json.loads(zlib.decompress(SAVED))
    part, index = saved, 2
    while isinstance(part[index], list) and part[index] and data.draw(st.integers(0, 9)) < 9:
        part = part[index]
        index = data.draw(st.integers(0, len(part) - 1))
    part[index] = junk
    try:
        assert isinstance(Board.from_bytes(zlib.compress(json.dumps(saved).encode())), Board)
    except ValueError as error:
        assert "not a saved board" in str(error)


def test_copying_a_game_copies_its_board():
    game = Game.start()
    for twin in (copy.copy(game), copy.deepcopy(game)):
        twin.step()
        assert twin.board != game.board and len(twin.replay) == len(game.replay) + 1


def views():
    board = first(3, lambda board: board.phase is Phase.PLAY and board.ghosts[0].decision)
    actors = [board.pacman, board.ghosts[0], board.ghosts[0].decision]
    return [*actors, board.wave, board.fright, board.elroy, board.house, board.level_fruit]


def test_nothing_can_be_assigned_to_a_board_or_a_view():
    for view in [*views(), Board()]:
        for name in [*(name for name in dir(view) if not name.startswith("_")), "new"]:
            with pytest.raises(AttributeError):
                setattr(view, name, (6, 8))


def test_views_are_compared_hashed_and_pickled_by_value():
    assert set(views()) == set(views()) == set(pickled(views()))
    assert len(set(views())) == len(views())
