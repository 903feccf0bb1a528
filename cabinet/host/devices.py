"""Keys and pads, read once an update."""

from typing import Final

import pyxel

from cabinet.board import Direction
from cabinet.frontend.input.analogue import four_way
from cabinet.frontend.input.bindings import PADS
from cabinet.frontend.input.reader import Inputs
from cabinet.host.key_names import PAD_BUTTONS, key_name

_AXES: Final = {
    pad: tuple(getattr(pyxel, f"GAMEPAD{pad}_AXIS_LEFT{axis}") for axis in "XY") for pad in PADS
}
_PYXELS_OWN: Final = frozenset((*"012389R", "ENTER", "F4", "TAB"))
"""With Alt, these are for Pyxel or the desktop."""


class Devices:
    def __init__(self) -> None:
        self._down: dict[int, str] = {}
        self._sticks: dict[int, Direction | None] = dict.fromkeys(PADS)
        self._used_slots = {1}

    def read(self) -> Inputs:
        # `input_keys` has the order and any repeats, and `btnp` has the last word.
        keys = [(code, key_name(code)) for code in pyxel.input_keys if pyxel.btnp(code)]
        reserved = _PYXELS_OWN if keys and pyxel.btn(pyxel.KEY_ALT) else ()
        pressed = [(code, name) for code, name in keys if name and name not in reserved]
        for code in filter(pyxel.btnp, PAD_BUTTONS):
            pressed.append((code, self._pad_button(*PAD_BUTTONS[code])))
        self._down.update(pressed)
        self._down = {code: name for code, name in self._down.items() if pyxel.btn(code)}
        names, down = [name for _, name in pressed], set(self._down.values())
        for slot, (x_axis, y_axis) in _AXES.items():
            x, y, before = pyxel.btnv(x_axis), pyxel.btnv(y_axis), self._sticks[slot]
            self._sticks[slot] = now = four_way(x, y, before) if x or y else None
            if now is not None:
                down.add(name := self._pad_button(slot, f"STICK {now.name}"))
                names += [name] * (now is not before)
        return Inputs(names, down)

    def _pad_button(self, slot: int, name: str) -> str:
        """Pads are numbered by Pyxel's slots, leaving out those that have never been used.

        Pyxel gives a pad that is there at the start a second, dead slot. The next pad to be plugged
        in would be PAD3, and steer player 1.
        """
        self._used_slots.add(slot)
        return f"PAD{sum(used <= slot for used in self._used_slots)} {name}"
