"""Turns the names of keys and pad buttons into the presses and holds that a screen receives."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from cabinet.frontend.input.actions import Action, Device, Held, Press, Steer
from cabinet.frontend.input.bindings import IN_MENUS, STEERING, TABLE, Bindings, device_of

_REPEAT_AFTER: Final = 20
_REPEAT_EVERY: Final = 4


class Inputs(NamedTuple):
    """The keys and pads in one update, as the host read them."""

    pressed: Sequence[str] = ()
    """The buttons that went down, oldest first. A slow update may list one twice."""
    down: Collection[str] = ()


class InputReader:
    """In its methods, `is_menu` and `player` are those of the screen on top."""

    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.device = Device.KEYS
        """The device that was last used, so that hints can name its buttons."""
        self._down: dict[str, bool] = {}
        """The buttons that are down, oldest first. True if pressed on the screen that is on top."""
        self._newest_held_for = 0

    def name(self, action: Action) -> str:
        """The player's own button for a hint, or "" if the device in use has none."""
        return self.bindings.name(action, self.device)

    def is_down(self, *actions: Action) -> bool:
        """Whether all of these are held, on whichever screen they were pressed."""
        return set(actions) <= set(map(self.bindings.action, self._down))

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

    def translate(self, button: str, is_menu: bool, player: int | None) -> Press | None:
        action = (IN_MENUS.get(button) if is_menu else None) or self.bindings.action(button)
        if action not in STEERING:
            return action
        return Steer(STEERING[action]) if player in (None, TABLE[action].player) else None

    def repeating(self) -> str | None:
        """The newest held button, if its auto-repeat is due. Call this once in each update."""
        if not self._down:
            return None
        button, pressed_on_this_screen = next(reversed(self._down.items()))
        self._newest_held_for += 1
        overdue = self._newest_held_for - _REPEAT_AFTER
        is_due = overdue >= 0 and overdue % _REPEAT_EVERY == 0
        return button if pressed_on_this_screen and is_due else None

    def held(self, is_menu: bool, player: int | None) -> Held:
        direction, actions = None, set()
        for button, pressed_on_this_screen in self._down.items():
            press = self.translate(button, is_menu, player)
            if isinstance(press, Steer):
                direction = press.direction
            elif isinstance(press, Action) and pressed_on_this_screen:
                actions.add(press)
        return Held(direction, frozenset(actions))
