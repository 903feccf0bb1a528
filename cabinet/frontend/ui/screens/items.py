"""Rows that several pages have."""

from collections.abc import Callable

from cabinet.frontend.play.playback import SPEEDS, Playback
from cabinet.frontend.ui.screens.menu import Item, cycled
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.frontend.xray import VIEWS


def word(value: object) -> str:
    """A setting or an option as a row shows it."""
    return ("OFF", "ON")[value] if isinstance(value, bool) else str(value).upper()


def speed_item(playback: Playback, chosen: Callable[[float], None] = lambda speed: None) -> Item:
    def act(way: int) -> None:
        playback.speed = cycled(list(SPEEDS), playback.speed, way)
        chosen(playback.speed)

    return Item("SPEED", act, value=SPEEDS[playback.speed])


def xray_item(ui: Ui) -> Item:
    return Item(
        "X-RAY",
        lambda way: ui.view.show_xray(cycled((None, *VIEWS), ui.view.xray, way)),
        "What the ghosts aim at. Freeze to see why they turn.",
        word(ui.view.xray or False),
    )
