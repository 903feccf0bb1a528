"""The board's public face, and its voices. Expected values are the arcade's rules."""

import pytest

from cabinet import Board, Game, Phase, Settings, Switch
from cabinet.trace import compare
from tests.recordings import TRACES, first, frames_of, recording


@pytest.mark.parametrize(
    "wrong",
    [{"lives": 4}, {"level": 0}, {"level": 257}, {"level": True}, {"bonus": 0}, {"coinage": "3"}],
)
def test_a_setting_that_the_board_has_no_switch_for_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Settings(**wrong)


def test_a_board_takes_an_initial_high_score_and_shows_it():
    board = Board(high_score=12340)
    assert board.high_score == 12340
    assert bytes(board.cell(col, 1).tile for col in range(12, 17)) == b"12340"


def test_a_cell_off_the_screen_and_an_unknown_ghost_are_refused():
    with pytest.raises(IndexError):
        Board().cell(28, 0)
    with pytest.raises(ValueError, match="blinky, pinky, inky, clyde"):
        Board().ghost("sue")


def test_what_a_board_tells_stays_as_it_was_when_the_board_goes_on():
    game = Game.start()
    pacman, ghosts = game.board.pacman, game.board.ghosts
    game.hold(Switch.LEFT, 30)
    assert (pacman.x, ghosts[0].x) == (111, 111)
    assert pacman != game.board.pacman


@pytest.mark.parametrize("coinage", ["1/1", "1/2", "2/1", "free"])
@pytest.mark.parametrize("players", [1, 2])
def test_a_game_starts_with_just_enough_coins(coinage, players):
    board = Game.start(Settings(coinage=coinage, level=7), players=players).board
    assert (board.phase, board.in_game, board.level) == (Phase.PLAY, True, 7)
    assert board.credits == (coinage == "1/2" and players == 1)


def test_holding_until_something_that_never_happens_times_out():
    with pytest.raises(TimeoutError, match="50 frames"):
        Game.start().hold(Switch.LEFT, 50, until=lambda board: board.level == 2)


def test_a_game_goes_on_from_the_middle_of_a_replay():
    replay = recording(3)
    game = Game.from_replay(replay, 1000)
    assert game.board.frame == len(game.replay) == 1000
    for switches in replay.frames(1000):
        game.step(switches)
    assert compare(game.replay, TRACES / "03-first-level.csv.xz") is None


def sounds(number, voice):
    return {board.voices[voice].sound for board in frames_of(number) if board.voices[voice]}


@pytest.mark.slow
def test_each_voice_has_its_own_sounds():
    assert sounds(7, 0) == {"coin", "opening", "extra-life", "intermission"}
    sirens = {f"siren-{stage}" for stage in range(1, 6)}
    assert sounds(7, 1) == {"opening-bass", "intermission-bass", "fright", "eyes", *sirens}
    assert sounds(8, 2) >= {"dot-down", "dot-up", "death", "death-end"}
    assert sounds(7, 2) >= {"fruit", "ghost"}


def test_eyes_sound_over_fright_and_fright_over_the_siren():
    for board in frames_of(3):
        if board.phase is Phase.PLAY and not board.dying:
            stage = sum(board.dots_eaten >= dots for dots in (0, 116, 180, 212, 228))
            eyes = any(ghost.eyes for ghost in board.ghosts)
            expected = "eyes" if eyes else "fright" if board.energized else f"siren-{stage}"
            assert board.voices[1].sound == expected


def test_attract_mode_is_silent_but_for_coins():
    assert not any(any(board.voices) for board in frames_of(1))
    assert first(9, lambda board: board.credits).voices == (("coin", 0), None, None)
