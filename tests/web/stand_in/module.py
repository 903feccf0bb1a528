"""A stand-in for the `pyxel` module in the browser: the calls that the host makes, in Python.

It draws well enough to look at. The constants and the font are taken from the real module.
"""

import json
import tomllib
import zipfile
from pathlib import Path
from types import SimpleNamespace

from js import standIn
from pyodide.ffi import create_proxy, to_js

_facts = json.loads(Path(__file__).with_name("facts.json").read_text())
globals().update(_facts["constants"])


class Image:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.pixels = bytearray(width * height)
        self._alpha = 1
        self.pal()
        self.clip()

    def pal(self, ink=None, shade=None):
        if ink is None:
            self._shades = bytearray(range(256))
        else:
            self._shades[ink] = shade

    def clip(self, x=0, y=0, w=9999, h=9999):
        self._box = x, y, min(x + w, self.width), min(y + h, self.height)

    def dither(self, alpha):
        self._alpha = alpha

    def cls(self, colour):
        self.pixels[:] = bytes([colour]) * len(self.pixels)

    def pset(self, x, y, colour):
        left, top, right, bottom = self._box
        shown = (0, 0.5, 0.75, 0.25)[x % 2 + y % 2 * 2] < self._alpha
        if shown and left <= x < right and top <= y < bottom:
            self.pixels[y * self.width + x] = self._shades[colour]

    def _fill(self, xs, ys, colour, inside=lambda x, y: True):
        for y in ys:
            for x in xs:
                if inside(x, y):
                    self.pset(x, y, colour)

    def rect(self, x, y, w, h, colour):
        self._fill(range(x, x + w), range(y, y + h), colour)

    def rectb(self, x, y, w, h, colour):
        self._fill(range(x, x + w), (y, y + h - 1), colour)
        self._fill((x, x + w - 1), range(y, y + h), colour)

    def line(self, x, y, to_x, to_y, colour):
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        for n in range(steps + 1):
            self.pset(x + (to_x - x) * n // steps, y + (to_y - y) * n // steps, colour)

    def tri(self, x1, y1, x2, y2, x3, y3, colour):
        for ends in ((x1, y1, x2, y2), (x2, y2, x3, y3), (x3, y3, x1, y1)):
            self.line(*ends, colour)

    def circ(self, x, y, radius, colour, hole=-1):
        def inside(col, row):
            return hole < round(abs(complex(col - x, row - y))) <= radius

        xs, ys = (range(middle - radius, middle + radius + 1) for middle in (x, y))
        self._fill(xs, ys, colour, inside)

    def circb(self, x, y, radius, colour):
        self.circ(x, y, radius, colour, radius - 1)

    def text(self, x, y, words, colour):
        for place, letter in enumerate(words):
            for dot in _facts["font"].get(letter, ()):
                self.pset(x + 4 * place + dot % 4, y + dot // 4, colour)

    def blt(self, x, y, source, u, v, w, h, key=None):
        source = images[source] if isinstance(source, int) else source
        left, top, right, bottom = self._box
        first, last = max(x, left), min(x + w, right)
        for row in range(max(y, top), min(y + h, bottom)) if first < last else ():
            start = (v + row - y) * source.width + u + first - x
            run = source.pixels[start : start + last - first]
            at = row * self.width + first
            if key is None:
                self.pixels[at : at + len(run)] = run.translate(self._shades)
            else:
                for place, ink in enumerate(run, at):
                    if ink != key:
                        self.pixels[place] = self._shades[ink]

    def bltm(self, x, y, tilemap, u, v, w, h):
        for row in range(0, h, 8):
            for col in range(0, w, 8):
                across, down = tilemap.cells[(u + col) // 8, (v + row) // 8]
                self.blt(x + col, y + row, tilemap.image, 8 * across, 8 * down, 8, 8)


class Tilemap:
    def __init__(self, width, height, image):
        self.image, self.cells = image, {}

    def set(self, x, y, lines):
        for row, line in enumerate(lines, y):
            data = bytes.fromhex(line)
            for col, cell in enumerate(zip(data[::2], data[1::2], strict=True), x):
                self.cells[col, row] = cell


class Sound:
    def mml(self, text):
        self.text = text


class Tone:
    def __init__(self):
        self.wavetable = []


images, colors, tones, input_keys = [], [], [], []
channels = [SimpleNamespace() for _ in range(4)]
mouse_x = mouse_y = 0
screen = None
sounding = {}
"""What each channel was last told to play, for the tests."""
callbacks = []
"""What `run` was given, for the tests."""
_down, _pressed, _released = set(), set(), set()


def init(width, height, title, fps, quit_key, capture_sec):
    global screen
    screen = Image(width, height)
    for name in dir(Image):
        if not name.startswith("_"):
            globals()[name] = getattr(screen, name)
    standIn.open(width, height)


def load(path, **excluded):
    with zipfile.ZipFile(path) as archive:
        resources = tomllib.loads(archive.read(archive.namelist()[0]).decode())
    images.clear()
    for bank in resources["images"]:
        image = Image(bank["width"], bank["height"])
        # The last pixel of a row, and the last row, repeat to the edge.
        rows = [bytes(row).ljust(image.width, bytes(row[-1:])) for row in bank["data"]]
        image.pixels[:] = b"".join(rows + rows[-1:] * (image.height - len(rows)))
        images.append(image)


def play(channel, sound, sec, loop):
    sounding[channel] = sound


def stop(channel):
    sounding.pop(channel, None)


def btn(key):
    return key in _down or key in _pressed


def btnp(key, hold=0, repeat=0):
    return key in _pressed


def btnr(key):
    return key in _released


def btnv(axis):
    return 0


def _ignore(*_):
    pass


mouse = screen_mode = fullscreen = _pid_exists = _ignore


def run_update():
    global mouse_x, mouse_y
    _pressed.clear()
    _released.clear()
    input_keys.clear()
    for kind, *details in json.loads(standIn.takeInput()):
        if kind == "mouse":
            mouse_x, mouse_y = map(int, details)
        elif (key := globals().get(details[0])) is not None:
            if kind == "down":
                _pressed.add(key)
                _down.add(key)
                if details[0].startswith("KEY_"):
                    input_keys.append(key)
            else:
                _released.add(key)
                _down.discard(key)
    callbacks[0]()


def run_draw():
    callbacks[1]()
    standIn.present(to_js(screen.pixels), to_js(colors))


def run(update, draw):
    if not callbacks:
        standIn.run(create_proxy(lambda: (run_update(), run_draw())))
    callbacks[:] = update, draw
