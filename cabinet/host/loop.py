"""The cabinet as Pyxel runs it: one `update` and one `draw`, on the desktop and the web alike."""

import gc
from collections.abc import Callable
from typing import Any

import pyxel

from cabinet.frontend.app import App
from cabinet.frontend.input.reader import Inputs
from cabinet.host.audio import Audio
from cabinet.host.devices import Devices
from cabinet.host.monitor import Monitor
from cabinet.host.video import Video
from cabinet.render.monitor import WIDTH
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
        self.monitor = Monitor()
        self.audio = Audio(resources)
        self._devices = Devices()
        self._setters: tuple[Callable[[Any], None], ...] = (
            self._set_volume,
            fullscreen,
            self._turn,
        )
        self._applied: tuple[object, ...] = (None,) * len(self._setters)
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
        self.monitor.present()

    def _read_inputs(self) -> Inputs:
        return self._devices.read()

    def _turn(self, quarter_turns: int) -> None:
        self.monitor.turn(quarter_turns, WIDTH)
        self.video.image = self.monitor.image

    def _set_volume(self, volume: int) -> None:
        self.audio.volume = volume

    def _apply_options(self) -> None:
        app = self.app
        wanted = (app.ui.options.volume, app.is_fullscreen, app.quarter_turns)
        if wanted != self._applied:
            for setter, value, before in zip(self._setters, wanted, self._applied, strict=True):
                if value != before:
                    setter(value)
            self._applied = wanted
