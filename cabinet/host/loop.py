"""The cabinet as Pyxel runs it: one `update` and one `draw`, on the desktop and the web alike."""

import gc
from collections.abc import Callable

import pyxel

from cabinet.frontend.app import App
from cabinet.frontend.input.reader import Inputs
from cabinet.host.audio import Audio
from cabinet.host.devices import Devices
from cabinet.host.video import Video
from cabinet.render.monitor import HEIGHT, WIDTH
from cabinet.render.resources import Resources


def freeze_heap() -> None:
    """Have the garbage collector skip all that is loaded, which would take it over a frame."""
    gc.collect()
    gc.freeze()


class Host:
    """Shows the board alone, for a page that lays the panel out. Make it after `pyxel.init`."""

    def __init__(
        self,
        app: App,
        resources: Resources | None = None,
        *,
        fullscreen: Callable[[bool], None] = pyxel.fullscreen,
    ) -> None:
        self.app = app
        self.video = Video(resources)
        self.audio = Audio(resources)
        self._devices = Devices()
        self._fullscreen = fullscreen
        self._is_fullscreen: bool | None = None
        self._turn(app.quarter_turns)
        self._apply_options()

    def update(self) -> None:
        self.app.update(self._read_inputs())
        self._apply_options()
        if (board := self.app.sounding) is None:
            self.audio.silence()
        else:
            self.audio.update(board.voices)

    def draw(self) -> None:
        self.app.draw(self.video)
        self._present()

    def _read_inputs(self) -> Inputs:
        return self._devices.read()

    def _apply_options(self) -> None:
        app = self.app
        if app.ui.options.volume != self.audio.volume:
            self.audio.volume = app.ui.options.volume
        if app.is_fullscreen != self._is_fullscreen:
            self._is_fullscreen = app.is_fullscreen
            self._fullscreen(app.is_fullscreen)
        if app.quarter_turns != self._quarter_turns:
            self._turn(app.quarter_turns)

    def _turn(self, quarter_turns: int, width: int = WIDTH) -> None:
        """Rotate a frame of this width clockwise. It is still drawn upright, on `frame`."""
        size = (HEIGHT, width) if quarter_turns % 2 else (width, HEIGHT)
        if size != (pyxel.width, pyxel.height):
            pyxel.resize(*size)
        self._quarter_turns = quarter_turns
        self.frame = pyxel.Image(width, HEIGHT) if quarter_turns else pyxel.screen
        self.video.image = self.frame

    def _present(self) -> None:
        width = self.frame.width
        if self._quarter_turns == 2:
            pyxel.blt(0, 0, self.frame, 0, 0, -width, -HEIGHT)
        elif self._quarter_turns:
            # Slicing out the columns is several times as quick as `blt` with `rotate`.
            pixels = bytes(self.frame.data_ptr())
            turned = b"".join([pixels[x - width :: -width] for x in range(width)])
            screen = memoryview(pyxel.screen.data_ptr()).cast("B")
            screen[:] = turned if self._quarter_turns == 1 else turned[::-1]
