"""The window's host on headless Pyxel, with a mouse that a test moves."""

from contextlib import contextmanager

import pyxel
from PIL import Image

from cabinet import Switch
from cabinet.frontend.play.game import GameScreen
from cabinet.host.panel_host import PanelHost
from cabinet.host.rows import SLIDER
from cabinet.timeline import Timeline
from tests.rig import REACTION


class HostRig:
    def __init__(self, cabinet, *, has_room=True):
        self.cabinet = cabinet
        self.host = PanelHost(cabinet.app, has_room=has_room)
        self.move(0, 0).host._deaf_until = 0

    def run(self, frames=1):
        for _ in range(frames):
            self.cabinet.now += 1 / 60
            self.host.update()
            self.host.draw()
        return self

    def image(self):
        self.host.draw()
        return Image.frombytes("L", (pyxel.width, pyxel.height), bytes(pyxel.screen.data_ptr()))

    def spot(self, label):
        self.host.draw()
        control = SLIDER if label == "slider" else self.cabinet.labels.index(label)
        return next(spot for spot in self.host.spots if spot.patch.control == control)

    def move(self, x, y):
        pyxel.set_mouse_pos(x, y)
        return self.flip()

    def point_at(self, label, across=8):
        spot = self.spot(label)
        return self.move(spot.x + across, spot.y + 4)

    def button(self, is_down):
        pyxel.set_btn(pyxel.MOUSE_BUTTON_LEFT, is_down)
        return self.flip()

    def click(self):
        return self.run(REACTION).button(True).button(False)

    def wheel(self, steps):
        pyxel.set_btnv(pyxel.MOUSE_WHEEL_Y, steps)
        return self.flip()

    def flip(self):
        """One frame, after which Pyxel forgets what was just pressed."""
        self.run()
        pyxel.flip()
        return self


def play_from(cabinet, replay, frame):
    """Make a recording the running game, from this frame on. Its inputs work the stick."""
    timeline, inputs = Timeline(replay.copy()), replay.frames(frame)
    timeline.seek(frame)
    cabinet.ui.stack.close_all()
    cabinet.arcade.resume(cabinet.saves.start_game(timeline, cabinet.preferences.names))
    cabinet.arcade.stick.read = lambda *_: next(inputs, Switch.NONE)
    cabinet.arcade.is_paused = False
    cabinet.ui.stack.push(GameScreen(cabinet.ui))


@contextmanager
def host_rigs():
    """Gives a maker of rigs, and afterwards puts Pyxel back as all tests share it."""
    try:
        yield HostRig
    finally:
        pyxel.set_btn(pyxel.MOUSE_BUTTON_LEFT, False)
        pyxel.resize(224, 288)
        pyxel.flip()
