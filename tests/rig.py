"""The real host on headless Pyxel, with a clock and fingers that a test controls."""

from dataclasses import replace

import pyxel

from cabinet import Phase
from cabinet.host.app import App, Platform
from cabinet.host.pacing import Pacer
from cabinet.host.shelf import Folder


def key(name):
    """`left` is KEY_LEFT, `pad a` the first pad's button A, and `click` the mouse's left."""
    name = name.upper()
    if name.startswith("PAD "):
        return getattr(pyxel, f"GAMEPAD1_BUTTON_{name[4:].replace(' ', '_')}")
    return pyxel.MOUSE_BUTTON_LEFT if name == "CLICK" else getattr(pyxel, f"KEY_{name}")


class Cabinet:
    def __init__(self, home, record=None, **flags):
        self.now = 0.0
        self.reports = []
        self.fullscreen = None
        self.quit = False
        self._down = set()
        platform = Platform(
            Folder(home),
            self.reports.append,
            lambda on: setattr(self, "fullscreen", on),
            lambda: setattr(self, "quit", True),
        )
        self.app = App(
            platform,
            lambda stored: replace(stored, **flags),
            record=record,
            pacer=Pacer(lambda: self.now),
        )

    @property
    def room(self):
        return self.app.room

    @property
    def board(self):
        return self.app.room.board

    def update(self, times=1, seconds=1 / 60):
        for _ in range(times):
            self.now += seconds
            self.app.update()
            pyxel.flip()

    def until(self, condition, limit=5000):
        for _ in range(limit):
            if condition(self.board):
                return
            self.update()
        raise AssertionError(f"still not so after {limit} updates: {self.board}")

    def draw(self):
        self.app.draw()

    def press(self, *names):
        for name in names:
            self._down.add(name)
            pyxel.set_btn(key(name), True)

    def release(self, *names):
        for name in names:
            self._down.discard(name)
            pyxel.set_btn(key(name), False)

    def tap(self, *names, seconds=1 / 60):
        """Each key goes down and up within one update."""
        for name in names:
            self.press(name)
            self.release(name)
            self.update(seconds=seconds)

    def click(self, x, y):
        pyxel.set_mouse_pos(x, y)
        self.tap("click")

    def tilt(self, x, y):
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTX, x)
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTY, y)
        self.update()

    def let_go(self):
        self.release(*self._down)
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTX, 0)
        pyxel.set_btnv(pyxel.GAMEPAD1_AXIS_LEFTY, 0)
        pyxel.flip()

    def play(self):
        """Press Enter, and wait for the first frame of play."""
        self.tap("return")
        self.until(lambda board: board.in_game and board.phase is Phase.PLAY)
        return self

    def go_to(self, *labels):
        """By the keys alone, put the cursor on the last label, choosing each one before it."""
        menu = self.app.menu
        while menu.is_open:
            self.tap("escape")
        self.tap("escape")
        for depth, label in enumerate(labels):
            if depth:
                self.tap("return")
            self.tap(*["down"] * [item.label for item in menu.page.items].index(label))

    def choose(self, *labels):
        self.go_to(*labels)
        self.tap("return")

    def close_menu(self):
        while self.app.menu.is_open:
            self.tap("escape")

    def finish_winding(self):
        self.until(lambda _: self.room.winding is None)
