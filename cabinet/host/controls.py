"""Keys, pads, the mouse and touch, read once an update into an `Input`."""

from collections.abc import Iterable
from typing import Final

import pyxel

from cabinet.board import Direction
from cabinet.host.actions import Action, Device, Input

_PADS: Final = (1, 2, 3, 4)


def _on_pads(name: str) -> list[int]:
    return [getattr(pyxel, f"GAMEPAD{pad}_{name}") for pad in _PADS]


_KEY_STEERING: Final = {
    getattr(pyxel, f"KEY_{key}"): direction
    for direction, letter in zip(Direction, "DSAW", strict=True)
    for key in (direction.name, letter)
}
_PAD_STEERING: Final = {
    button: direction
    for direction in Direction
    for button in _on_pads(f"BUTTON_DPAD_{direction.name}")
}
_STEERING: Final = _KEY_STEERING | _PAD_STEERING

KEYS: Final = {
    pyxel.KEY_5: Action.COIN,
    pyxel.KEY_KP_5: Action.COIN,
    pyxel.KEY_C: Action.COIN,
    pyxel.KEY_1: Action.START1,
    pyxel.KEY_KP_1: Action.START1,
    pyxel.KEY_2: Action.START2,
    pyxel.KEY_KP_2: Action.START2,
    pyxel.KEY_RETURN: Action.CONFIRM,
    pyxel.KEY_KP_ENTER: Action.CONFIRM,
    pyxel.KEY_SPACE: Action.CONFIRM,
    pyxel.KEY_ESCAPE: Action.MENU,
    pyxel.KEY_P: Action.MENU,
    pyxel.KEY_M: Action.MUTE,
    pyxel.KEY_F11: Action.FULLSCREEN,
    pyxel.KEY_F: Action.FREEZE,
    pyxel.KEY_COMMA: Action.STEP_BACK,
    pyxel.KEY_PERIOD: Action.STEP_ON,
    pyxel.KEY_MINUS: Action.SLOWER,
    pyxel.KEY_KP_MINUS: Action.SLOWER,
    pyxel.KEY_EQUALS: Action.FASTER,
    pyxel.KEY_PLUS: Action.FASTER,
    pyxel.KEY_KP_PLUS: Action.FASTER,
    pyxel.KEY_K: Action.MARK,
    pyxel.KEY_L: Action.RETRY,
    pyxel.KEY_N: Action.SKIP,
    pyxel.KEY_X: Action.XRAY,
    pyxel.KEY_G: Action.GHOST,
    pyxel.KEY_O: Action.PILOT,
    pyxel.KEY_T: Action.TAKE_OVER,
}
_BUTTONS: Final = {
    button: action
    for name, action in (
        ("A", Action.CONFIRM),
        ("START", Action.PAD_START),
        ("BACK", Action.MENU),
        ("B", Action.BACK),
        ("X", Action.FREEZE),
        ("Y", Action.XRAY),
        ("RIGHTSHOULDER", Action.STEP_ON),
    )
    for button in _on_pads(f"BUTTON_{name}")
}
_REWIND: Final = (pyxel.KEY_R, *_on_pads("BUTTON_LEFTSHOULDER"))
_AXES: Final = tuple(zip(_on_pads("AXIS_LEFTX"), _on_pads("AXIS_LEFTY"), strict=True))
_PAD_BUTTONS: Final = (*_PAD_STEERING, *_BUTTONS)
_REPEATING: Final = {
    key: action
    for key, action in (KEYS | _BUTTONS).items()
    if action in (Action.STEP_BACK, Action.STEP_ON)
}
_REPEAT_AFTER: Final = 20
_REPEAT_EVERY: Final = 4

_TILT_IN: Final = 13000
_TILT_OUT: Final = 9000
_AXIS_BIAS: Final = 1.4
"""The other axis must lead by this much to take over, so 45 degrees never flutters."""
_SWIPE: Final = -1


def four_way(x: int, y: int, before: Direction | None) -> Direction | None:
    """An analogue stick as a four-way one, given what it last read as."""
    tilts = dict(zip(Direction, (x, y, -x, -y), strict=True))
    furthest = max(tilts, key=tilts.__getitem__)
    if before is not None and tilts[before] >= max(_TILT_OUT, tilts[furthest] / _AXIS_BIAS):
        return before
    return furthest if tilts[furthest] >= (_TILT_IN if before is None else _TILT_OUT) else None


class Controls:
    """Reads Pyxel's devices. A page with its own touch handling tells of that by the methods."""

    def __init__(self) -> None:
        self.device = Device.KEYS
        """What was last used, so that hints can name it."""
        # What holds each direction down, oldest first: a key, a pad's axis, or a swipe.
        self._down: dict[int, Direction] = {}
        self._held_for = 0
        self._mouse: tuple[int, int] | None = None
        self._next = Input()

    def swipe(self, direction: Direction) -> None:
        """Steer, and hold that until the next swipe or `release`."""
        self.device = Device.TOUCH
        self._push(_SWIPE, direction)

    def release(self) -> None:
        self._down.pop(_SWIPE, None)

    def tap(self, x: int, y: int) -> None:
        """A finger came and went at this pixel, which may be off the screen."""
        self.device = Device.TOUCH
        self._next.presses.append((x, y))

    def press(self, action: Action) -> None:
        self._next.presses.append(action)

    def poll(self) -> Input:
        seen = self._next
        # Pyxel keeps Alt with several keys for itself.
        if not pyxel.btn(pyxel.KEY_ALT):
            # `input_keys` has the order and any repeats, and `btnp` has the last word.
            listed = list(pyxel.input_keys)
            listed += [key for key in (*_KEY_STEERING, *KEYS) if key not in listed]
            self._read_presses(listed, KEYS, _KEY_STEERING, Device.KEYS)
            seen.rewinding = any(map(pyxel.btn, _REWIND))
        self._read_presses(_PAD_BUTTONS, _BUTTONS, _PAD_STEERING, Device.PAD)
        self._read_held()
        self._read_sticks()
        self._read_mouse()
        if self._down:
            source, seen.held = next(reversed(self._down.items()))
            self._held_for += 1
            overdue = self._held_for - _REPEAT_AFTER
            if source != _SWIPE and overdue >= 0 and overdue % _REPEAT_EVERY == 0:
                seen.repeat = seen.held
        self._next = Input()
        return seen

    def _push(self, source: int, direction: Direction) -> None:
        self.release()
        self._down.pop(source, None)
        self._down[source] = direction
        self._held_for = 0
        self._next.presses.append(direction)

    def _read_presses(
        self,
        keys: Iterable[int],
        actions: dict[int, Action],
        steering: dict[int, Direction],
        device: Device,
    ) -> None:
        for key in filter(pyxel.btnp, keys):
            if key in steering:
                self.device = device
                self._push(key, steering[key])
            elif key in actions:
                self.device = device
                self.press(actions[key])

    def _read_held(self) -> None:
        for key in list(self._down):
            if key in _STEERING and not pyxel.btn(key):
                del self._down[key]
        for key, action in _REPEATING.items():
            if pyxel.btnp(key, _REPEAT_AFTER, 2) and not pyxel.btnp(key):
                self.press(action)

    def _read_sticks(self) -> None:
        for x_axis, y_axis in _AXES:
            x, y, before = pyxel.btnv(x_axis), pyxel.btnv(y_axis), self._down.get(x_axis)
            now = four_way(x, y, before) if x or y else None
            if now is None:
                self._down.pop(x_axis, None)
            elif now is not before:
                self.device = Device.PAD
                self._push(x_axis, now)

    def _read_mouse(self) -> None:
        before, self._mouse = self._mouse, (pyxel.mouse_x, pyxel.mouse_y)
        if before not in (None, self._mouse):
            self._next.hover = self._mouse
        if pyxel.btnp(pyxel.MOUSE_BUTTON_LEFT):
            self._next.presses.append(self._mouse)
