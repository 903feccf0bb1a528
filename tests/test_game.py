"""A game as a value. Expected values follow from the manual."""

import copy
import pickle

import pytest

from cabinet import Board, Direction, Game, Look, Replay, Settings, Switch


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_of_a_game_goes_on_by_itself_and_its_replay_leads_to_its_board(clone):
    game = Game.stage(dots=30, fright=True)
    game.hold(Switch.LEFT, 10)
    twin = clone(game)
    assert (twin.board, twin.replay) == (game.board, game.replay)
    twin.hold(Switch.RIGHT, 10)
    assert (len(game.replay), game.board.frame) == (10, 10)
    assert Game.from_replay(twin.replay).board == twin.board


def test_a_game_shows_its_board_in_a_notebook():
    game = Game.stage(level=7)
    assert repr(game) == "<Game with <Board frame 0, play, level 7, score 0>>"
    assert game._repr_png_().startswith(b"\x89PNG")
    assert game._repr_png_() == game.board._repr_png_()


def test_staging_again_replaces_the_staging_of_the_settings():
    assert (
        Game.stage(Game.stage(level=2, dots=5).board.settings).replay == Game.stage(level=2).replay
    )


def test_a_game_that_is_staged_for_one_cannot_be_started_for_two():
    with pytest.raises(ValueError, match="one player"):
        Game.start(Game.stage().board.settings, players=2)


def test_settings_take_only_a_real_staging():
    with pytest.raises(ValueError, match="staging must come from Game"):
        Settings(staging={"dots": 5})


@pytest.mark.parametrize("make", [Board, Replay, Game, Game.start, Game.stage])
def test_settings_of_another_type_are_refused_by_name(make):
    with pytest.raises(ValueError, match="settings must be a Settings, not"):
        make({"level": 3})


@pytest.mark.parametrize("stick", [Direction.RIGHT, "right", "Right"])
def test_a_direction_or_its_name_is_the_stick(stick):
    by_switch, game, replay = Game.stage(), Game.stage(), Replay(runs=[(2, stick)])
    by_switch.hold(Switch.RIGHT, 6)
    game.hold(stick, 5)
    game.step(stick)
    replay.append(stick, 4)
    assert (game.board, game.replay) == (by_switch.board, by_switch.replay)
    assert replay.runs == ((6, Switch.RIGHT),)


@pytest.mark.parametrize("stick", ["north", None, Look.BLUE, 256, 1.5, ["up"]])
def test_anything_else_is_refused_by_name_and_no_frame_runs(stick):
    game = Game.stage()
    for call in (game.step, game.replay.append, lambda stick: game.hold(stick, 0)):
        with pytest.raises(ValueError, match="switches must be a Switch, a Direction") as refusal:
            call(stick)
        assert str(refusal.value).endswith(f"not {stick!r}")
    assert (game.board.frame, len(game.replay)) == (0, 0)


@pytest.mark.parametrize("frames", [-1, 2.5, "left", lambda board: True])
def test_a_count_of_frames_that_is_none_is_refused_by_name(frames):
    with pytest.raises(ValueError, match="a count of frames must be a whole number"):
        Game.stage().hold(Switch.UP, frames)
