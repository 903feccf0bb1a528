"""The practice page: every practice key, for a pad or a finger."""

from collections.abc import Callable
from functools import partial
from typing import Final

from cabinet.frontend.input.actions import Action
from cabinet.frontend.play.current_game import CurrentGame
from cabinet.frontend.ui.screens.items import speed_item, word, xray_item
from cabinet.frontend.ui.screens.menu import Item, Page, back_item, cycled
from cabinet.frontend.ui.screens.ui import Ui
from cabinet.pilot import PILOT_HELP

_COST: Final = "Going back, speed, skip and pilot stop the score."


class PracticeMenu:
    def __init__(
        self, ui: Ui, current: CurrentGame, close: Callable[[Callable[[], None]], None]
    ) -> None:
        """`close` closes the menu, and then calls what it is given."""
        self._ui = ui
        self._current = current
        self._close = close
        self._speed: float | None = None
        self._pilot: str | None = None

    def choose_again(self) -> None:
        """A speed or a pilot that was chosen together with a new game is meant for that game."""
        if self._speed is not None:
            self._current.session.playback.speed = self._speed
        if self._pilot is not None:
            self._current.set_pilot(self._pilot)

    def page(self) -> Page:
        session = self._current.session
        pilot = session.practice.pilot_name
        items = [
            Item("FREEZE", lambda _: self._freeze(), "To go a frame at a time, or read the X-ray."),
            self._item("BACK THREE SECONDS", Action.JUMP_BACK, "After a death, to before it."),
            self._item("BACK ONE FRAME", Action.STEP_BACK),
            self._item("ON ONE FRAME", Action.STEP_ON),
            speed_item(session.playback, partial(setattr, self, "_speed")),
            self._item("MARK THIS MOMENT", Action.MARK, "A moment to come back to."),
            self._item("RETRY FROM THE MARK", Action.RETRY),
            self._item("SKIP THE LEVEL", Action.NEXT_LEVEL),
            xray_item(self._ui),
            Item(
                "AUTOPILOT",
                self._choose_pilot,
                f"{PILOT_HELP.get(pilot or '', 'Lets a program play')}.",
                word(pilot or False) if pilot is None or pilot in PILOT_HELP else "YOURS",
            ),
            back_item(self._ui),
        ]
        return Page("PRACTICE", items, (_COST,))

    def _item(self, label: str, action: Action, help: str = "") -> Item:
        return Item(label, lambda _: self._close(lambda: self._ui.stack.top.press(action)), help)

    def _freeze(self) -> None:
        self._close(lambda: self._current.session.pause(for_stepping=True))

    def _choose_pilot(self, way: int) -> None:
        piloting = self._current.session.practice.pilot_name
        self._pilot = cycled(list(dict.fromkeys((None, *PILOT_HELP, piloting))), piloting, way)
        self._current.set_pilot(self._pilot)
