"""Remakes the manual's pictures of the window: `python -m tests.pictures [NAME ...]`.

Each is the real host's screen, on headless Pyxel. The games are recordings and the pilots' own.
"""

import os
import sys
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import pyxel
from PIL import Image

from cabinet import Game
from cabinet.frontend.saves.top_ten import Entry
from cabinet.pilot import best_game, make_pilot
from cabinet.render import palette
from cabinet.timeline import Timeline
from tests.desktop import ROOT
from tests.frontend.coach import test_coach
from tests.host_rig import HostRig, play_from
from tests.recordings import first, recording
from tests.rig import Cabinet

IMAGES = ROOT / "docs" / "images"
SCALE = 2
REVIEWED = (1, 1)
"""The pilot's seed, and which of its deaths."""
NAMES = ("ACE", "DOT", "ZAP", "POW", "YUM", "RUN", "TOP", "JAM", "FIG", "PIP")


@cache
def piloted(name, seed):
    game, pilot = Game.start(), make_pilot(name, seed)
    while game.board.in_game:
        game.step(pilot(game.board))
    return game.replay


def well_used(home):
    """A cabinet with a full top ten."""
    hours = count(1_800_000_000, 1500)
    cabinet = Cabinet(home, now=lambda: next(hours))
    for seed, name in reversed([*enumerate(NAMES)]):
        game = cabinet.add_game(piloted("greedy" if seed < 7 else "random", seed))
        cabinet.library.set_initials(Entry.all_of(game)[0], name)
    cabinet.preferences.set_name(1, NAMES[0])
    return cabinet


def watch(rig, replay, frame, *keys):
    rig.cabinet.app.watch(replay)
    rig.cabinet.wait().top.go_to(frame)
    rig.cabinet.wait().tap(*keys)


def title(rig):
    rig.run(860)


def play(rig):
    play_from(rig.cabinet, recording(7), 11395)


def play_clip(rig):
    feast = first(7, lambda board: board.fright.ghosts_eaten == 3).frame
    play_from(rig.cabinet, recording(7), feast - 480)
    return 200


def result(rig):
    replay = max((piloted("greedy", seed) for seed in range(7, 30)), key=len)
    play_from(rig.cabinet, replay, len(replay) - 600)
    rig.cabinet.lose()
    rig.run(130)


def practice(rig):
    watch(rig, recording(7), 11100, "x")
    rig.run(200)


def xray(rig):
    watch(rig, best_game(), 10293, "x", "f")


def xray_inky(rig):
    watch(rig, best_game(), 10293, "f", "x", "g", "g", "g")


def xray_clip(rig):
    watch(rig, best_game(), 19200, "x")
    return 140


def level_256(rig):
    watch(rig, recording(13), 4768)


def review(rig):
    rig.cabinet.ui.opener("review", Timeline(piloted("greedy", REVIEWED[0])))()
    rig.cabinet.wait()
    for _ in range(REVIEWED[1]):
        rig.cabinet.touch("Next")
    rig.cabinet.update(300).tap("enter")


def coach(rig):
    test_coach.coach(rig.cabinet)
    test_coach.follow(rig.cabinet, {9: 4})


def progress(rig):
    rig.cabinet.choose("My games", "Progress").update(4000)


def my_games(rig):
    rig.cabinet.choose("My games")


def puzzle(rig):
    rig.cabinet.ui.opener("puzzle", "9")()
    rig.cabinet.tap("x")


def lesson(rig):
    rig.cabinet.choose("Learn", "Inky").tap("enter", "enter", "enter")


SCENES = {
    "title.png": title,
    "play.png": play,
    "play.gif": play_clip,
    "result.png": result,
    "practice.png": practice,
    "xray.png": xray,
    "xray-inky.png": xray_inky,
    "xray.gif": xray_clip,
    "level-256.png": level_256,
    "review.png": review,
    "coach.png": coach,
    "progress.png": progress,
    "my-games.png": my_games,
    "puzzle.png": puzzle,
    "lesson.png": lesson,
}
"""Each sets the cabinet up. A clip's returns how many pictures it has, three frames apart."""


def enlarged(screen):
    image = Image.frombytes("P", screen.size, screen.tobytes())
    image.putpalette(b"".join(rgb.to_bytes(3) for rgb in palette.RGB))
    return image.resize((SCALE * image.width, SCALE * image.height), Image.Resampling.NEAREST)


def main():
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    pyxel.init(512, 288, headless=True, capture_sec=0)
    for name in sys.argv[1:] or SCENES:
        with tempfile.TemporaryDirectory() as home:
            rig = HostRig(well_used(Path(home)))
            if pictures := SCENES[name](rig):
                image, *rest = (enlarged(rig.run(3).image()) for _ in range(pictures))
                image.save(IMAGES / name, save_all=True, append_images=rest, duration=50, loop=0)
            else:
                enlarged(rig.image()).save(IMAGES / name, optimize=True)
        print(IMAGES / name, flush=True)


if __name__ == "__main__":
    main()
