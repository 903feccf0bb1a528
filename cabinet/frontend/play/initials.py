"""The entry of a name for a score: three letters, by stick, by typing or on a grid."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase, digits
from typing import Final

from cabinet.frontend.context import Ui
from cabinet.frontend.input.actions import Action, Device, Steer
from cabinet.frontend.saves.top_ten import Entry
from cabinet.frontend.ui.panel import Letters, Panel, Text
from cabinet.frontend.ui.screen import Control, Screen, key_only
from cabinet.render import palette

_LENGTH: Final = 3
_ALPHABET: Final = f"{ascii_uppercase}{digits}.-"
_WHEEL: Final = f"{_ALPHABET} "
"""What the stick goes through. A space is an empty place."""


def open_initials(ui: Ui, entry: Entry, *, is_remembered: bool = False) -> None:
    ui.stack.push(InitialsScreen(ui, entry, is_remembered=is_remembered))


class InitialsScreen(Screen):
    def __init__(self, ui: Ui, entry: Entry, *, is_remembered: bool) -> None:
        """With `is_remembered`, that player's later scores take the name too."""
        self._ui = ui
        self._entry = entry
        self._is_remembered = is_remembered
        known = [letter for letter in entry.score.initials or "" if letter in _ALPHABET]
        self._letters = [*known, *" " * _LENGTH][:_LENGTH]
        self._place = 0
        self._is_untouched = True
        self._uses_stick = False

    def controls(self) -> Sequence[Control]:
        starts = Action.CONFIRM, Action.PLAY_OR_PAUSE, Action.START1, Action.START2
        return [
            *(Control(letter, partial(self._type, letter)) for letter in _ALPHABET),
            Control("Erase", self._erase),
            Control("OK", self.finish),
            self._ui.stack.back("Cancel"),
            key_only(self._go_on, *starts),
            key_only(self._ui.arcade.coin, Action.COIN),
        ]

    def panel(self) -> Panel:
        entry = self._entry
        title = f"Player {entry.player}'s name" if len(entry.game.scores) == 2 else "Your name"
        place = self._ui.library.place(entry)
        score = f"{entry.score.points:,} points" + (f", number {place}." if place else ".")
        how = "Type it, or steer to each letter. Start or Enter goes on."
        if self._ui.input.device is Device.TOUCH:
            how = "Tap up to three letters, then OK."
        letters = Letters("".join(self._letters), self._place)
        return Panel(title, (Text(score), letters, Text(how, palette.GREY)), is_keyboard=True)

    def intercept(self, button: str) -> bool:
        if button == "BACKSPACE":
            self._erase()
        elif len(button) == 1 and button in _ALPHABET and not self._is_panel_button(button):
            self._type(button)
        else:
            return False
        return True

    def steer(self, steer: Steer) -> None:
        if steer.is_swipe:
            return
        across, down = steer.direction.delta
        self._is_untouched, self._uses_stick = False, True
        self._place = place = max(0, min(self._place + across, _LENGTH - 1))
        self._letters[place] = _WHEEL[(_WHEEL.index(self._letters[place]) - down) % len(_WHEEL)]

    def finish(self) -> None:
        """An empty name changes nothing."""
        if name := "".join(self._letters).replace(" ", ""):
            self._ui.library.set_initials(self._entry, name)
            if self._is_remembered:
                self._ui.preferences.set_name(self._entry.player, name)
        self._ui.stack.pop()

    def _is_panel_button(self, key: str) -> bool:
        """Whether a letter or digit comes from an arcade panel's stick, start or coin."""
        bindings = self._ui.input.bindings
        has_panel = bindings.is_arcade_layout or self._uses_stick
        is_start_or_coin = key.isdigit() and bindings.action(key) is not None
        return bindings.is_chosen(key) or (is_start_or_coin and has_panel)

    def _type(self, letter: str) -> None:
        """The first letter that is typed replaces the old name."""
        if self._is_untouched:
            self._letters = [" "] * _LENGTH
        place = min(self._place, _LENGTH - 1)
        self._letters[place], self._place = letter, place + 1
        self._is_untouched = self._uses_stick = False

    def _erase(self) -> None:
        """Erase the last letter, and put the cursor in its place."""
        self._place = max(len("".join(self._letters).rstrip()) - 1, 0)
        self._letters[self._place] = " "
        self._is_untouched = False

    def _go_on(self) -> None:
        """With a stick, start goes from letter to letter, as in an arcade."""
        if self._uses_stick and self._place < _LENGTH - 1:
            self._place += 1
        else:
            self.finish()
