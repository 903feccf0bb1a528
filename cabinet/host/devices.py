"""Keys and pads, read once an update, by the names that the bindings know them by."""

from typing import Final

import pyxel

from cabinet.board import Direction
from cabinet.frontend.input.analogue import four_way
from cabinet.frontend.input.bindings import PADS
from cabinet.frontend.input.reader import Inputs

_AXES: Final = {
    pad: tuple(getattr(pyxel, f"GAMEPAD{pad}_AXIS_LEFT{axis}") for axis in "XY") for pad in PADS
}
_PYXELS_OWN: Final = frozenset((*"012389R", "ENTER", "F4", "TAB"))
"""With Alt, these are for Pyxel or the desktop."""
_RENAMED: Final = {
    "RETURN": "ENTER",
    "ESCAPE": "ESC",
    "KP_MINUS": "NUM -",
    "KP_PLUS": "NUM +",
}
_PAD_BUTTONS: Final = {
    **{name: name for name in ("A", "B", "X", "Y", "BACK", "GUIDE", "START")},
    **{f"DPAD_{way}": f"D-PAD {way}" for way in ("UP", "DOWN", "LEFT", "RIGHT")},
    "LEFTSHOULDER": "LB",
    "RIGHTSHOULDER": "RB",
    "LEFTSTICK": "L3",
    "RIGHTSTICK": "R3",
}
# A Russian keyboard has a Latin letter on each key too, and a French one a digit.
_SAME_KEY: Final = {
    **dict(zip("йцукенгшщзфывапролдячсмитьбю", "QWERTYUIOPASDFGHJKLZXCVBNM,.", strict=True)),
    **dict(zip("&é(", "125", strict=True)),
}
_FIRST_VIRTUAL: Final = pyxel.KEY_NONE
"""From here on come Pyxel's own codes, such as the one for either Shift."""

_NAMED: Final = {
    getattr(pyxel, constant): _RENAMED.get(constant[4:], constant[4:].replace("KP_", "NUM "))
    for constant in dir(pyxel)
    if constant.startswith("KEY_") and 0 < getattr(pyxel, constant) < _FIRST_VIRTUAL
}
_KEYS: Final = {
    **_NAMED,
    **{code: chr(code).upper() for code in range(ord("!"), ord("~") + 1)},
    **{ord(letter): name for letter, name in _SAME_KEY.items()},
}

PAD_BUTTONS: Final = {
    getattr(pyxel, f"GAMEPAD{pad}_BUTTON_{constant}"): (pad, name)
    for pad in PADS
    for constant, name in _PAD_BUTTONS.items()
}
"""By code, Pyxel's slot for the pad and the name of the button."""


def key_name(code: int) -> str | None:
    """None for a code that is no key on a keyboard."""
    return _KEYS.get(code, f"KEY {code}") if 0 < code < _FIRST_VIRTUAL else None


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
