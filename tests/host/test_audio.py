"""The sounds, rendered by Pyxel, and the speaker.

Expected pitches and volumes are the board's voices, which tests/board/test_shows.py holds to
recordings of the original.
"""

import math
import os
import subprocess
import sys
import wave
from array import array
from itertools import pairwise
from pathlib import Path

import pytest
import pyxel

from cabinet import Board, Replay
from cabinet.board import TRACKS, Voice
from cabinet.host.audio import EFFECTS, Audio, Waveform, wavetable

ROOT = Path(__file__).parents[2]
RATE = 22_050
FRAME = RATE / 60
LOOPED = 400
"""The frames of a looping sound to render: more than its lead and one whole turn."""


@pytest.fixture(scope="module")
def rendered(video, tmp_path_factory):
    """Each sound, played into a WAV file."""
    path = tmp_path_factory.mktemp("sounds") / "sound.wav"
    audio, samples = Audio(), {}
    for name, track in TRACKS.items():
        if name in EFFECTS:
            sound = audio._effects[name]
        else:
            sound = pyxel.Music()
            sound.set(list(audio._tunes[name].sounds))
        sound.save(str(path), (LOOPED if track.loop else len(track.lead)) / 60)
        with wave.open(str(path)) as file:
            assert file.getframerate() == RATE
            samples[name] = array("h", file.readframes(file.getnframes()))
    return samples


def frames(samples, first, count=1):
    return samples[round(first * FRAME) : round((first + count) * FRAME)]


def rises(samples):
    """The moments at which the wave, having been well below zero, comes up through it."""
    moments, low, floor = [], False, min(samples) / 2
    for index, (before, after) in enumerate(pairwise(samples)):
        low = low or before < floor
        if low and before < 0 <= after:
            moments.append(index + before / (before - after))
            low = False
    return moments


def pitch(samples):
    moments = rises(samples[10:])
    return RATE * (len(moments) - 1) / (moments[-1] - moments[0])


def loudness(samples):
    return math.sqrt(sum(sample * sample for sample in samples) / len(samples))


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(TRACKS) - {"fright", "ghost"}))
def test_a_sound_has_its_voices_pitch_on_each_frame(rendered, name):
    voices = [Voice(name, age) for age in range(round(len(rendered[name]) / FRAME))]
    if name not in EFFECTS:  # A tune's note fades out over its last two frames.
        voices = [
            now for now, later in zip(voices, voices[2:], strict=False) if now.hertz == later.hertz
        ]
    # A frame of a lower note is too short to measure, so a bass is measured in the next test.
    pitches = {voice.age: voice.hertz for voice in voices if voice.hertz > 160}
    heard = {age: pitch(frames(rendered[name], age)) for age in pitches}
    assert heard == pytest.approx(pitches, rel=0.04)
    assert heard or name.endswith("bass")


def test_our_opening_tune_goes_from_a_to_f_over_an_f(rendered):
    tune, bass = rendered["opening"], rendered["opening-bass"]
    heard = [pitch(frames(tune, 0, 7)), pitch(frames(tune, 224, 14)), pitch(frames(bass, 224, 14))]
    assert heard == pytest.approx([440, 698.5, 87.3], rel=0.01)


def strongest(samples):
    """The loudest frequency up to 3 kHz, in steps of 10 Hz."""

    def strength(hertz):
        turn = complex(math.cos(math.tau * hertz / RATE), math.sin(math.tau * hertz / RATE))
        return abs(sum(sample * turn**index for index, sample in enumerate(samples)))

    return max(range(100, 3000, 10), key=strength)


def test_fright_rises_from_35_to_281_hertz_and_is_heard_by_its_fourth_harmonic(rendered):
    heard = [strongest(frames(rendered["fright"], frame)) for frame in (7, 14)]
    assert heard == pytest.approx([4 * 35, 4 * 281], abs=15)


def test_an_eaten_ghost_rises_to_91_hertz_and_is_heard_by_its_sixteenth_harmonic(rendered):
    heard = [strongest(frames(rendered["ghost"], frame)) for frame in (15, 30)]
    assert heard == pytest.approx([16 * 47, 16 * 91], abs=15)


def test_an_extra_lifes_beeps_fade_as_its_voice_does(rendered):
    volumes = [Voice("extra-life", age).volume for age in range(35)]
    levels = [loudness(frames(rendered["extra-life"], age)) for age in range(35)]
    assert [level * volumes[0] / levels[0] for level in levels] == pytest.approx(volumes, abs=0.8)


def test_a_sound_lasts_as_long_as_its_track_or_else_loops(rendered):
    audio = Audio()
    for name, track in TRACKS.items():
        if name in EFFECTS:
            assert round((audio._effects[name].total_sec() or 0) * 60) == len(track.lead) * (
                not track.loop
            )
        else:
            assert round(audio._tunes[name].seconds * 60) == len(track.lead + track.loop)
        assert loudness(rendered[name][-5000:]) > 100


EDITORS_TONES = """
import sys, pyxel
from cabinet.host.audio import set_tones
sound = pyxel.Sound()
sound.set("c2 e2 g2 c3", "tspn", "7", "n", 10)
sound.save(sys.argv[1], 0.4)
set_tones()
sound.save(sys.argv[2], 0.4)
"""


def test_a_tune_sounds_as_it_does_in_the_editor(tmp_path):
    editor, game = tmp_path / "editor.wav", tmp_path / "game.wav"
    subprocess.run([sys.executable, "-c", EDITORS_TONES, editor, game], cwd=ROOT, check=True)
    assert editor.read_bytes() == game.read_bytes()


def test_a_tune_and_its_bass_are_equally_long():
    for name in ("opening", "intermission"):
        tune, bass = TRACKS[name], TRACKS[f"{name}-bass"]
        assert (len(tune.lead), len(tune.loop)) == (len(bass.lead), len(bass.loop))


@pytest.mark.parametrize("shape", Waveform)
def test_a_waveform_is_32_samples_of_4_bits(shape):
    samples = wavetable(shape)
    assert (len(samples), min(samples), max(samples)) == (32, 0, 15)


def test_three_voices_at_full_volume_cannot_clip(rendered):
    # Pyxel renders a WAV at its standard gain, whatever the channels' are.
    peak = max(max(map(abs, samples)) for samples in rendered.values()) / pyxel.Channel().gain
    Audio(volume=10)
    assert 16_000 < 3 * peak * pyxel.channels[0].gain < 32_767


def test_the_volume_rises_step_by_step_from_silence_and_stops_at_its_ends(video):
    audio = Audio()
    gains = []
    for audio.volume in range(-1, 12):
        gains.append(pyxel.channels[2].gain)
    assert audio.volume == 10
    assert gains[0] == gains[1] == 0
    assert gains[-2] == gains[-1]
    assert all(quiet < loud for quiet, loud in pairwise(gains[1:-1]))


class Speaker:
    """An `Audio` whose orders to Pyxel are noted instead of obeyed."""

    def __init__(self, monkeypatch):
        self.audio = Audio()
        self.orders = []
        names = {id(sound): name for name, sound in self.audio._effects.items()}
        names |= {tune.sounds: name for name, tune in self.audio._tunes.items()}

        def play(channel, sound, sec, loop=False):
            name = names[tuple(sound) if isinstance(sound, list) else id(sound)]
            assert loop == name.startswith("intermission")
            self.orders.append((channel, name, round(sec * 60)))

        monkeypatch.setattr(pyxel, "play", play)
        monkeypatch.setattr(pyxel, "stop", lambda channel: self.orders.append((channel, "stop")))

    def update(self, first=None, second=None, third=None):
        self.orders = []
        self.audio.update([voice and Voice(*voice) for voice in (first, second, third)])
        return self.orders


@pytest.fixture
def speaker(video, monkeypatch):
    return Speaker(monkeypatch)


def test_a_running_sound_is_left_alone_however_many_frames_pass(speaker):
    assert speaker.update(second=("siren-1", 0)) == [(1, "siren-1", 0)]
    for age in (0, 1, 5, 23, 500):
        assert speaker.update(second=("siren-1", age)) == []
    assert speaker.update() == [(1, "stop")]
    assert speaker.update() == []


def test_a_sound_that_begins_again_is_played_again(speaker):
    speaker.update(("coin", 8))
    assert speaker.update(("coin", 1)) == [(0, "coin", 1)]


def test_fright_takes_the_sirens_voice_and_gives_it_back(speaker):
    speaker.update(("extra-life", 0), ("siren-1", 15))
    assert speaker.update(("extra-life", 1), ("fright", 0)) == [(1, "fright", 0)]
    assert speaker.update(("extra-life", 9), ("siren-2", 3)) == [(1, "siren-2", 3)]


def test_a_pause_stops_everything_and_each_sound_comes_back_where_it_was(speaker):
    voices = ("extra-life", 50), ("siren-3", 19 + 5 * 20 + 2), ("fruit", 7)
    started = speaker.update(*voices).copy()
    assert started == [
        (0, "extra-life", 50),
        (1, "siren-3", 19 + 2),
        (2, "fruit", 7),
    ]
    speaker.audio.silence()
    assert speaker.orders[3:] == [(0, "stop"), (1, "stop"), (2, "stop")]
    assert speaker.update(*voices) == started


def test_a_tune_comes_back_at_its_place_in_the_loop(speaker):
    assert speaker.update(("intermission", 320 + 25)) == [(0, "intermission", 25)]


def test_a_dot_ends_by_itself_but_an_effect_that_the_board_cuts_short_is_stopped(speaker):
    speaker.update(third=("dot-up", 4))
    assert speaker.update() == []
    speaker.update(third=("fruit", 4))
    assert speaker.update() == [(2, "stop")]


@pytest.mark.slow
def test_recorded_games_sound_every_sound_and_none_for_longer_than_it_lasts(speaker):
    heard = set()
    for name in ("07-levels-1-to-6", "02-hands-off"):
        replay = Replay.load(ROOT / f"tests/traces/{name}.replay")
        board = Board(replay.settings)
        for switches in replay:
            board.step(switches)
            voices = board.voices
            heard.update(order[1] for order in speaker.update(*voices))
            assert all(TRACKS[voice.sound].lasts(voice.age) for voice in voices if voice)
    assert heard == {*TRACKS, "stop"}


SCRIPT = """
import os, sys, time, pyxel
from cabinet.board import TRACKS, Voice
from cabinet.host.audio import Audio

def listen():
    '''Print how far the mixer has got, once it has written a quarter of a second more.'''
    if len(sys.argv) > 1:
        enough = os.path.getsize(sys.argv[1]) + 11025 + 8192
        while os.path.getsize(sys.argv[1]) < enough:
            time.sleep(0.01)
        print("at", os.path.getsize(sys.argv[1]))

pyxel.init(8, 8, headless=True)
audio = Audio()
audio.update((None, Voice("siren-5", 1000), None)); listen()
audio.silence(); listen()
audio.update((None, Voice("siren-5", 1000), None)); listen()
audio.volume = 0; listen()
print("done")
"""


def run_script(*words, **variables):
    command = [sys.executable, "-c", SCRIPT, *words]
    env = os.environ | variables
    return subprocess.check_output(command, env=env, cwd=ROOT, text=True, timeout=60).splitlines()


def test_the_real_mixer_loops_the_siren_pauses_resumes_and_turns_down(tmp_path):
    path = tmp_path / "mixed.raw"
    lines = run_script(str(path), SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(path))
    mixed = array("h", path.read_bytes())
    ends = [int(line.split()[1]) // 2 for line in lines if line.startswith("at ")]
    playing, paused, resumed, turned_down = (mixed[end - 2000 : end] for end in ends)
    assert 840 < pitch(playing) < 1600
    assert 840 < pitch(resumed) < 1600
    assert max(loudness(paused), loudness(turned_down)) < 10 < loudness(resumed)


def test_with_no_audio_device_the_game_goes_on():
    assert run_script(SDL_AUDIODRIVER="none-at-all")[-1] == "done"
