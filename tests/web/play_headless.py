"""Run by a test: a command of Pyxel's, headless, with scripted keys and a fake clock."""

import json
import time

import pyxel
import pyxel.cli

_KEYS = {30: pyxel.KEY_RETURN, 420: pyxel.KEY_DOWN, 470: pyxel.KEY_RIGHT}
_init, _run = pyxel.init, pyxel.run


def init(width, height, title, fps, quit_key, scale, **options):
    _init(width, height, title, 100_000, quit_key, headless=True, **options)


def run(update, draw):
    def scripted():
        for frame, key in _KEYS.items():
            if pyxel.frame_count - frame in (0, 5):
                pyxel.set_btn(key, pyxel.frame_count == frame)
        if pyxel.frame_count == 700:
            left = (pyxel.width - 224) // 2  # The board, without the cabinet round it.
            colours = {pyxel.pget(left + x, y) for x in range(224) for y in range(288)}
            print(json.dumps(sorted(colours)), flush=True)
            pyxel.quit()
        update()
        draw()

    _run(scripted, lambda: None)


if __name__ == "__main__":
    pyxel.init, pyxel.run = init, run
    time.perf_counter = lambda: pyxel.frame_count / 60
    pyxel.cli.cli()
