"""The main menu. Every tool is behind it, so that nobody meets one unasked."""

from collections.abc import Callable, Sequence

from cabinet.frontend.context import Ui
from cabinet.frontend.ui.screen import Control


def open_main_menu(ui: Ui, first: Callable[[], Sequence[Control]] = tuple) -> None:
    """`first` gives the controls that go above the usual ones."""
    ui.saves.refresh()
    ui.stack.open_menu("Menu", lambda: [*first(), *_controls(ui)])


def _controls(ui: Ui) -> list[Control]:
    return [
        Control("My games", ui.opener("games"), help="Your games, top tens and progress."),
        Control(
            "Practice",
            ui.opener("practice menu"),
            help="Any level, with rewind, slow motion and an X-ray of the ghosts.",
        ),
        Control("Puzzles", ui.opener("puzzles"), help="Find the safe way. Your own mistakes too."),
        Control("Learn", ui.opener("learn"), help="Lessons, patterns and the best game."),
        Control("Settings", ui.opener("settings"), help="The game, sound, screen and controls."),
        ui.share_control(),
        Control("Quit", lambda: _quit(ui), when=ui.platform.quit is not None),
    ]


def _quit(ui: Ui) -> None:
    assert ui.platform.quit is not None
    if not ui.saves.flush():
        cost = "Some games or settings cannot be saved, and would be lost."
        ui.stack.confirm("Quit?", cost, "Stay", "Quit and lose them", ui.platform.quit)
    else:
        ui.platform.quit()
