"""What a screen is, and the stack that holds the open ones."""

from cabinet.board import Board
from cabinet.frontend.input.actions import Action, Held, Press
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Hint, Panel
from cabinet.replay import Replay


class Screen:
    """Only the screen on top is pressed, updated or drawn."""

    is_menu = False
    """In a menu, the arrows, Enter and the like work whatever the bindings are."""
    repeats_steering = False
    """Whether a held direction presses again and again."""
    buttons: tuple[Button, ...] = ()
    """Declared once, so that each has one place. Only `label` and `allows` follow the state."""
    hints: tuple[Hint, ...] = ()

    @property
    def sounding(self) -> Board | None:
        """The board whose voices are heard."""
        return None

    @property
    def player(self) -> int | None:
        """At a cocktail table, whose stick counts and whom the picture faces."""
        return None

    @property
    def is_idle(self) -> bool:
        """Whether nobody has used it for a while, and a restart would cost nothing."""
        return False

    @property
    def replay(self) -> Replay | None:
        """A replay on show, which is shared in place of the player's own game."""
        return None

    def intercept(self, button: str) -> bool:
        """Handle a key or pad button before the bindings do. Returns whether it was used."""
        return False

    def press(self, press: Press) -> None:
        """Handle a press. In a menu, every start button arrives as `Action.CONFIRM`."""

    def update(self, frames: int, held: Held) -> None:
        """Let `frames` frames of real time pass. That is nearly always one."""

    def draw(self, canvas: Canvas) -> None:
        """Draw the whole canvas."""

    def pause(self) -> None:
        """The window has lost the focus."""

    def label(self, button: Button) -> str:
        """What a button says now. It is never longer than what was declared."""
        return button.label

    def allows(self, action: Action) -> bool:
        """Whether the action's button can be used now."""
        return True

    def panel(self) -> Panel:
        buttons = (
            button._replace(label=self.label(button), is_enabled=self.allows(button.action))
            for button in self.buttons
        )
        return Panel(buttons=tuple(buttons))


class Stack:
    """The first screen that is pushed is never closed."""

    def __init__(self) -> None:
        self._screens: list[Screen] = []

    @property
    def top(self) -> Screen:
        return self._screens[-1]

    @property
    def depth(self) -> int:
        return len(self._screens)

    @property
    def replay(self) -> Replay | None:
        """The replay of the topmost screen that has one."""
        replays = (screen.replay for screen in reversed(self._screens))
        return next((replay for replay in replays if replay is not None), None)

    def push(self, screen: Screen) -> None:
        self._screens.append(screen)

    def pop(self) -> None:
        if len(self._screens) > 1:
            self._screens.pop()

    def close_all(self) -> None:
        """Go back to the first screen."""
        del self._screens[1:]
