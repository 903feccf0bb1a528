"""Keys, pads and the mouse, read once an update."""

from typing import Final

import pyxel

from cabinet.board import Direction
from cabinet.frontend.input.analogue import four_way
from cabinet.frontend.input.bindings import PADS
from cabinet.frontend.input.controls import CLICK, Reading
from cabinet.host.key_names import PAD_BUTTONS, key_name

_AXES: Final = {
    pad: tuple(getattr(pyxel, f"GAMEPAD{pad}_AXIS_LEFT{axis}") for axis in "XY") for pad in PADS
}
_BUTTONS: Final = {**PAD_BUTTONS, pyxel.MOUSE_BUTTON_LEFT: CLICK}
_PYXELS_OWN: Final = frozenset((*"012389R", "ENTER", "F4", "TAB"))
"""With Alt, these are for Pyxel or the desktop."""


class Devices:
    def __init__(self) -> None:
        self._down: dict[int, str] = {}
        self._sticks: dict[int, Direction | None] = dict.fromkeys(PADS)

    def read(self) -> Reading:
        # `input_keys` has the order and any repeats, and `btnp` has the last word.
        keys = [(code, key_name(code)) for code in pyxel.input_keys if pyxel.btnp(code)]
        reserved = _PYXELS_OWN if keys and pyxel.btn(pyxel.KEY_ALT) else ()
        pressed = [(code, name) for code, name in keys if name and name not in reserved]
        pressed += [(code, _BUTTONS[code]) for code in filter(pyxel.btnp, _BUTTONS)]
        self._down.update(pressed)
        self._down = {code: name for code, name in self._down.items() if pyxel.btn(code)}
        names, down = [name for _, name in pressed], set(self._down.values())
        for pad, (x_axis, y_axis) in _AXES.items():
            x, y, before = pyxel.btnv(x_axis), pyxel.btnv(y_axis), self._sticks[pad]
            self._sticks[pad] = now = four_way(x, y, before) if x or y else None
            if now is not None:
                down.add(name := f"PAD{pad} STICK {now.name}")
                names += [name] * (now is not before)
        if wheel := pyxel.mouse_wheel:
            names.append("WHEEL UP" if wheel > 0 else "WHEEL DOWN")
        return Reading(names, down, (pyxel.mouse_x, pyxel.mouse_y))
