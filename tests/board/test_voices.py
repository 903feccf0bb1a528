"""The voices, in what the shows leave out.

Pitches are those of the original's effects. Their order follows from docs/internals/sound.md.
"""

from itertools import groupby

from cabinet import Game, Settings, Switch
from cabinet.board import Voice
from cabinet.board.config.maze import ARCADE_MAZE, TOP_ROW, Maze


def heard(game, voice, inputs):
    """Each sound that a voice plays, and for how many frames."""
    voices = [game.hold(switches, 1).voices[voice] for switches in inputs]
    runs = groupby(each and each.sound for each in voices)
    return [(sound, len(list(run))) for sound, run in runs if sound]


def test_a_voice_has_a_pitch_and_a_volume_and_is_still_its_sound_and_age():
    first, second, third = Game.start().board.voices
    sound, age = second
    assert (first, (sound, age), third) == (None, ("siren-1", 0), None)
    assert (second.hertz, second.volume) == (422, 6)


def test_a_loop_repeats_after_its_lead():
    assert [Voice("fright", age).hertz for age in (6, 7, 14, 15, 814)] == [246, 35, 281, 35, 281]


def test_a_rest_has_no_pitch_and_no_volume():
    assert (Voice("death-end", 11).hertz, Voice("death-end", 11).volume) == (0, 0)


def test_our_tunes_have_pitches_too():
    game = Game(Settings(coinage="free"))
    tune, bass, _ = game.hold(Switch.START1, until=lambda board: board.voices[0]).voices
    assert (tune, tune.hertz, bass, bass.hertz) == (("opening", 0), 440, ("opening-bass", 0), 87)


def test_a_coin_covers_an_extra_life_which_then_starts_again():
    game = Game.stage(score=9990)
    game.hold(Switch.LEFT, until=lambda board: board.lives == 4)
    inputs = [Switch.NONE] * 30 + [Switch.COIN] * 2 + [Switch.NONE] * 150
    assert heard(game, 0, inputs) == [("extra-life", 31), ("coin", 13), ("extra-life", 119)]


def test_a_dot_eaten_during_a_fruits_sound_is_heard_after_it():
    rows = list(ARCADE_MAZE.rows)
    rows[20 - TOP_ROW] = rows[20 - TOP_ROW].replace("__________", "_.________")
    game = Game.stage(
        maze=Maze(rows), pacman=((14, 20), "left"), fruit=True, level=5, dots=[(10, 20), (1, 4)]
    )
    assert heard(game, 2, [Switch.LEFT] * 50) == [("fruit", 23), ("dot-down", 5)]
