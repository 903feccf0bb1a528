"""Seeded properties that hold whatever the switches do."""

import copy

import pytest

from cabinet import Board, Game, Phase, Rules, Settings, Switch
from cabinet.render import atlas
from tests.recordings import first, frames_of, recording, rough_input

BUTTONS = (Switch.COIN, Switch.START1, Switch.START2, Switch.SKIP)


@pytest.mark.parametrize("levels", [range(low, low + 64) for low in (1, 65, 129, 193)], ids=str)
def test_random_switches_never_raise_on_any_level(levels):
    for level in levels:
        settings = Settings(level=level, difficulty=("normal", "hard")[level & 1], coinage="free")
        board = Game.start(settings).board
        for switches in rough_input(level, 700):
            board.step(switches)
        assert -16 <= board.pacman.x < 240
        assert 16 <= board.pacman.y < 272


@pytest.mark.parametrize("seed", range(8))
def test_random_buttons_never_raise_and_every_frame_can_be_shown(seed):
    level = (1, 2, 5, 9, 255, 256, 256, 256)[seed]
    coinage, rules = ("1/1", "2/1")[seed & 1], Rules(speed_up=seed % 3 == 2)
    board = Board(Settings(level=level, lives=1 + seed % 2, coinage=coinage, rules=rules))
    for frame, switches in enumerate(rough_input(seed, 12_000, BUTTONS)):
        board.step(switches)
        if frame % 5 == 0:
            tiles, colours, sprites = board.picture()
            assert len(tiles) == len(colours) == 1008
            assert all(sprite.name in atlas.SPRITES for sprite in sprites)
            assert all(0 <= voice.volume <= 15 for voice in board.voices if voice)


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
