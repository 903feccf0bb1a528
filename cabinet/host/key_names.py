"""Pyxel's key codes, and the names that the bindings know them by."""

from typing import Final

import pyxel

from cabinet.frontend.input.bindings import PADS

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
