"""Properties that hold whatever the settings and the switches are."""

import copy

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cabinet import Board, Game, Phase, Rules, Settings, Switch, explain
from cabinet.board import GHOST_NAMES
from cabinet.render import atlas
from tests.recordings import (
    STICKS,
    characters,
    first,
    frames_of,
    recording,
    rough_input,
    switch_runs,
)

BUTTONS = (Switch.COIN, Switch.START1, Switch.START2, Switch.SKIP)

sticks = st.sampled_from(STICKS) | st.integers(0, 15)
sticks_and_buttons = st.builds(int.__or__, sticks, st.sampled_from([0] * 12 + [*BUTTONS]))
any_rules = st.builds(
    Rules,
    characters=st.lists(characters | st.just("random"), min_size=1, max_size=4),
    ghost_speed=st.integers(25, 150),
    pacman_speed=st.integers(25, 150),
    fright_seconds=st.none() | st.floats(0, 30),
    scatter_seconds=st.none() | st.floats(0, 2),
    up_bug=st.booleans(),
    speed_up=st.booleans(),
    without=st.lists(st.sampled_from(GHOST_NAMES), max_size=4),
)
any_settings = st.builds(
    Settings,
    coinage=st.sampled_from(Settings.parameters["coinage"].choices),
    lives=st.sampled_from([1, 2]),
    difficulty=st.sampled_from(["normal", "hard"]),
    level=st.sampled_from([1, 2, 5, 9, 255, 256]) | st.integers(1, 256),
    rules=st.just(Rules()) | any_rules,
)


def check_every_output(board):
    tiles, colours, sprites = board.picture()
    assert len(tiles) == len(colours) == 1008
    assert all(sprite.name in atlas.SPRITES for sprite in sprites)
    assert all(0 <= voice.volume <= 15 for voice in board.voices if voice)
    for actor in (board.pacman, *board.ghosts):
        assert -16 <= actor.x < 240 and 16 <= actor.y < 272


@pytest.mark.slow
@settings(max_examples=60)
@given(any_settings, switch_runs(sticks, 80))
@example(Settings(level=256), rough_input(256, 3000))
def test_any_game_can_be_played_shown_and_explained(chosen, inputs):
    board = Game.start(chosen).board
    for frame, switches in enumerate(inputs):
        board.step(switches)
        if frame % 50 == 0:
            check_every_output(board)
            assert set(explain.aims(board)) <= set(explain.moves(board))
    assert Board.from_bytes(board.to_bytes(), chosen) == board


@pytest.mark.slow
@settings(max_examples=12)
@given(any_settings, switch_runs(sticks_and_buttons, 100))
@example(Settings(level=255), rough_input(1, 1500, BUTTONS))
def test_any_buttons_can_be_pressed_from_power_on_and_every_frame_shown(chosen, inputs):
    board = Board(chosen)
    for frame, switches in enumerate(inputs * 8):
        board.step(switches)
        if frame % 5 == 0:
            check_every_output(board)


@settings(max_examples=4)
@given(any_rules)
@example(Rules(without=("blinky",)))
@example(Rules(without=("pinky",)))
def test_attract_mode_reaches_its_demo_under_any_rules(rules):
    board = Board(Settings(rules=rules))
    while board.dots_eaten < 10 and board.frame < 4000:
        board.step()
    assert board.dots_eaten > 0 and not board.in_game


@pytest.mark.slow
@pytest.mark.parametrize("number", [1, 9, 11, 13, 15, 23])
def test_a_copy_taken_in_any_phase_goes_on_identically_and_leaves_the_original_alone(number):
    replay = recording(number)
    phase = None
    for board in frames_of(number):
        if board.phase is phase and board.frame % 397:
            continue
        phase = board.phase
        before = board.key()
        copied, stepped = board.copy(), board.copy()
        assert copied.key() == before
        for switches in rough_input(board.frame, 150, BUTTONS):
            stepped.step(switches)
        assert board.key() == copied.key() == before
    # A board that is swapped for its copy on every frame ends where the real one does.
    recopied = Board(replay.settings)
    for switches in replay:
        recopied = recopied.copy()
        recopied.step(switches)
    assert recopied.key() == board.key()


def test_those_recordings_pass_through_every_phase():
    assert {board.phase for number in (1, 9, 11) for board in frames_of(number)} == set(Phase)


def test_the_copy_module_makes_real_copies():
    board = first(3, lambda board: board.dots_eaten == 10)
    for copied in (copy.copy(board), copy.deepcopy(board)):
        copied.step()
        assert copied.frame == board.frame + 1
