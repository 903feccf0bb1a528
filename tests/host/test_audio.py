"""The sounds, rendered by Pyxel, and the speaker. Pitches and lengths are the arcade board's."""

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
from cabinet.board.output.voice import Voice
from cabinet.host.audio import Audio, compile_sounds
from cabinet.render.sounds import SOUNDS, Wave, wavetable

ROOT = Path(__file__).parents[2]
RATE = 22_050
FRAME = RATE / 60
SIRENS = {
    "siren-1": (330, 890, 23),
    "siren-2": (410, 1055, 21),
    "siren-3": (490, 1195, 19),
    "siren-4": (620, 1360, 17),
    "siren-5": (750, 1500, 15),
}
LENGTHS = {
    **{"coin": 13, "extra-life": 120, "opening": 252, "opening-bass": 252, "dot-down": 5},
    **{"dot-up": 5, "fruit": 23, "ghost": 31, "death": 68, "death-end": 22},
}


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    """Each sound, played once into a WAV file."""
    path = tmp_path_factory.mktemp("sounds") / "sound.wav"
    samples = {}
    for name, sound in compile_sounds().items():
        sound.save(str(path), sound.total_sec())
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


@pytest.mark.parametrize(
    ("name", "pitches"),
    [
        ("coin", {0: 316, 12: 434}),
        ("eyes", {0: 2484, 7: 1500, 14: 516}),
        ("dot-down", {0: 492, 4: 211}),
        ("dot-up", {0: 164, 4: 445}),
        ("fruit", {0: 516, 22: 609}),
        ("death", {0: 700, 3: 687 - 70, 9: 660 + 70, 57: 445 + 70, 63: 418 - 70}),
        ("death-end", {0: 188, 10: 2062, 11: 188, 21: 2062}),
    ],
)
def test_an_effect_has_the_boards_pitch_on_each_frame(rendered, name, pitches):
    heard = {frame: pitch(frames(rendered[name], frame)) for frame in pitches}
    assert heard == pytest.approx(pitches, rel=0.03)


@pytest.mark.parametrize("name", SIRENS)
def test_a_siren_rises_and_falls_once_in_its_period(rendered, name):
    low, high, period = SIRENS[name]
    assert round(len(rendered[name]) / FRAME) == period
    heard = [pitch(frames(rendered[name], frame)) for frame in range(period)]
    top = heard.index(max(heard))
    assert (heard[0], heard[top]) == pytest.approx((low, high), rel=0.01)
    assert heard[:top] == sorted(heard[:top])
    assert heard[top:] == sorted(heard[top:], reverse=True)


def strongest(samples):
    """The loudest frequency up to 3 kHz, in steps of 10 Hz."""

    def strength(hertz):
        turn = complex(math.cos(math.tau * hertz / RATE), math.sin(math.tau * hertz / RATE))
        return abs(sum(sample * turn**index for index, sample in enumerate(samples)))

    return max(range(100, 3000, 10), key=strength)


def test_fright_rises_from_35_to_281_hertz_and_is_heard_by_its_fourth_harmonic(rendered):
    assert round(len(rendered["fright"]) / FRAME) == 8
    heard = [strongest(frames(rendered["fright"], frame)) for frame in (0, 7)]
    assert heard == pytest.approx([4 * 35, 4 * 281], abs=15)


def test_an_eaten_ghost_rises_to_91_hertz_and_is_heard_by_its_sixteenth_harmonic(rendered):
    heard = [strongest(frames(rendered["ghost"], frame)) for frame in (15, 30)]
    assert heard == pytest.approx([16 * 47, 16 * 91], abs=15)


def test_an_extra_life_is_ten_fading_beeps(rendered):
    for start in range(0, 120, 12):
        assert pitch(frames(rendered["extra-life"], start, 4)) == pytest.approx(375, rel=0.01)
        levels = [loudness(frames(rendered["extra-life"], start + n, 3)) for n in (0, 3, 6, 9)]
        assert levels == sorted(levels, reverse=True)
        assert levels[-1] < levels[0] / 4


def test_our_opening_tune_goes_from_a_to_f_over_an_f(rendered):
    tune, bass = rendered["opening"], rendered["opening-bass"]
    heard = [pitch(frames(tune, 0, 7)), pitch(frames(tune, 224, 14)), pitch(frames(bass, 224, 14))]
    assert heard == pytest.approx([440, 698.5, 87.3], rel=0.01)


def test_a_sound_lasts_as_long_as_the_board_holds_it_or_else_loops(rendered):
    once = {name: round(len(rendered[name]) / FRAME) for name in SOUNDS if not SOUNDS[name].loops}
    assert once == LENGTHS


def test_the_intermissions_two_parts_loop_together(rendered):
    assert len(rendered["intermission"]) == len(rendered["intermission-bass"])


@pytest.mark.parametrize("shape", Wave)
def test_a_waveform_is_32_samples_of_4_bits(shape):
    samples = wavetable(shape)
    assert (len(samples), min(samples), max(samples)) == (32, 0, 15)


def test_three_voices_at_full_volume_cannot_clip(rendered):
    # Pyxel renders a WAV at its standard gain, whatever the channels' are.
    peak = max(max(map(abs, samples)) for samples in rendered.values()) / pyxel.Channel().gain
    Audio(volume=10)
    assert 16_000 < 3 * peak * pyxel.channels[0].gain < 32_767


def test_the_volume_rises_step_by_step_from_silence_and_stops_at_its_ends():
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
        names = {id(sound): name for name, sound in self.audio._compiled.items()}

        def play(channel, sound, sec, loop):
            self.orders.append((channel, names[id(sound)], round(sec * 60), loop))

        monkeypatch.setattr(pyxel, "play", play)
        monkeypatch.setattr(pyxel, "stop", lambda channel: self.orders.append((channel, "stop")))

    def update(self, first=None, second=None, third=None):
        self.orders = []
        self.audio.update([voice and Voice(*voice) for voice in (first, second, third)])
        return self.orders


@pytest.fixture
def speaker(monkeypatch):
    return Speaker(monkeypatch)


def test_a_running_sound_is_left_alone_however_many_frames_pass(speaker):
    assert speaker.update(second=("siren-1", 0)) == [(1, "siren-1", 0, True)]
    for age in (0, 1, 5, 23, 500):
        assert speaker.update(second=("siren-1", age)) == []
    assert speaker.update() == [(1, "stop")]
    assert speaker.update() == []


def test_a_sound_that_begins_again_is_played_again(speaker):
    speaker.update(("coin", 8))
    assert speaker.update(("coin", 1)) == [(0, "coin", 1, False)]


def test_fright_takes_the_sirens_voice_and_gives_it_back(speaker):
    speaker.update(("extra-life", 0), ("siren-1", 15))
    assert speaker.update(("extra-life", 1), ("fright", 16)) == [(1, "fright", 0, True)]
    assert speaker.update(("extra-life", 9), ("siren-2", 24)) == [(1, "siren-2", 3, True)]


def test_a_pause_stops_everything_and_each_sound_comes_back_where_it_was(speaker):
    voices = ("extra-life", 50), ("siren-3", 40), ("fruit", 7)
    started = speaker.update(*voices).copy()
    assert started == [
        (0, "extra-life", 50, False),
        (1, "siren-3", 2, True),
        (2, "fruit", 7, False),
    ]
    speaker.audio.silence()
    assert speaker.orders[3:] == [(0, "stop"), (1, "stop"), (2, "stop")]
    assert speaker.update(*voices) == started


def test_a_dot_ends_by_itself_but_an_effect_that_the_board_cuts_short_is_stopped(speaker):
    speaker.update(third=("dot-up", 4))
    assert speaker.update() == []
    speaker.update(third=("fruit", 4))
    assert speaker.update() == [(2, "stop")]


def test_recorded_games_sound_every_sound_and_none_for_longer_than_it_lasts(speaker):
    heard = set()
    for name in ("07-levels-1-to-6", "02-hands-off"):
        replay = Replay.load(ROOT / f"tests/traces/{name}.replay")
        board = Board(replay.settings)
        for switches in replay:
            board.step(switches)
            voices = board.voices
            heard.update(order[1] for order in speaker.update(*voices))
            assert all(v.age < LENGTHS.get(v.sound, math.inf) for v in voices if v)
    assert heard == {*SOUNDS, "stop"}


SCRIPT = """
import os, sys, time, pyxel
from cabinet.board.output.voice import Voice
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
    assert 750 < pitch(playing) < 1500
    assert 750 < pitch(resumed) < 1500
    assert max(loudness(paused), loudness(turned_down)) < 10 < loudness(resumed)


def test_with_no_audio_device_the_game_goes_on():
    assert run_script(SDL_AUDIODRIVER="none-at-all")[-1] == "done"
