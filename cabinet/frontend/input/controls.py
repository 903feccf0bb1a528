"""Turns button names into the presses and holds that the top screen receives."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from cabinet.frontend.input.actions import Action, Device, Held, Press, Steer
from cabinet.frontend.input.bindings import IN_MENUS, STEERING, TABLE, Bindings, device_of
from cabinet.frontend.ui.canvas import Point
from cabinet.frontend.ui.screens.base import Screen

CLICK: Final = "CLICK"
"""The mouse's left button."""

_REPEAT_AFTER: Final = 20
_STEERING_REPEATS_EVERY: Final = 4
_STEPS_REPEAT_EVERY: Final = 2
_POINTER_FRAMES: Final = 120


class Inputs(NamedTuple):
    """The devices in one update, as the host read them."""

    pressed: Sequence[str] = ()
    """The buttons that went down, oldest first. A slow update may list one twice."""
    down: Collection[str] = ()
    mouse: Point | None = None


class Controls:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.device = Device.KEYS
        """The device that was last used, so that hints can name its buttons."""
        self.mouse: Point | None = None
        # The buttons that are down, oldest first. True if pressed while this screen was on top.
        self._down: dict[str, bool] = {}
        self._newest_held_for = 0
        self._pointer_frames = 0

    def name(self, action: Action) -> str:
        """The player's own button for a hint, or "" if the device in use has none."""
        return self.bindings.name(action, self.device)

    @property
    def pointer(self) -> Point | None:
        """Where the mouse is, for two seconds after it last moved."""
        return self.mouse if self._pointer_frames > 0 and self.device is not Device.TOUCH else None

    def place_mouse(self, mouse: Point | None, has_moved: bool, frames: int) -> None:
        self._pointer_frames = _POINTER_FRAMES if has_moved else self._pointer_frames - frames
        self.mouse = mouse

    def push_down(self, button: str) -> None:
        self.device = device_of(button)
        self._down.pop(button, None)
        self._down[button] = True
        self._newest_held_for = 0

    def keep_down(self, buttons: Collection[str]) -> None:
        """Treat every button that is not in `buttons` as released."""
        for button in [button for button in self._down if button not in buttons]:
            del self._down[button]
            self._newest_held_for = 0

    def change_screen(self) -> None:
        """Stop the buttons that are down now from repeating or acting on the next screen."""
        self._down = dict.fromkeys(self._down, False)

    def translate(self, button: str, screen: Screen) -> Press | None:
        action = self._action(button, screen)
        if action in STEERING:
            return Steer(STEERING[action])
        if screen.is_menu and action in (Action.PLAY_OR_PAUSE, Action.START1, Action.START2):
            return Action.CONFIRM
        return action

    def repeat(self, screen: Screen) -> Press | None:
        """The auto-repeat of the newest held button, if one is due. Call it once per update."""
        if not self._down:
            return None
        button, pressed_on_this_screen = next(reversed(self._down.items()))
        self._newest_held_for += 1
        overdue = self._newest_held_for - _REPEAT_AFTER
        if not pressed_on_this_screen or overdue < 0:
            return None
        press = self.translate(button, screen)
        if isinstance(press, Steer) and screen.repeats_steering:
            return None if overdue % _STEERING_REPEATS_EVERY else press
        if press in (Action.STEP_BACK, Action.STEP_ON):
            return None if overdue % _STEPS_REPEAT_EVERY else press
        return None

    def held(self, screen: Screen) -> Held:
        direction, actions = None, set()
        for button, pressed_on_this_screen in self._down.items():
            action = self._action(button, screen)
            if action in STEERING:
                direction = STEERING[action]
            elif action is not None and pressed_on_this_screen:
                actions.add(action)
        return Held(direction, frozenset(actions), self.pointer, self._down.get(CLICK, False))

    def _action(self, button: str, screen: Screen) -> Action | None:
        action = (IN_MENUS.get(button) if screen.is_menu else None) or self.bindings.action(button)
        if action in STEERING and screen.player not in (None, TABLE[action].player):
            return None
        return action
