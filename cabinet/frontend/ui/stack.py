"""The open screens, and the three kinds that every feature uses: a menu, a question and a wait."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from cabinet.frontend.input.actions import Action, Held
from cabinet.frontend.ui.job import Job
from cabinet.frontend.ui.panel import Block, Meter, Panel, Text
from cabinet.frontend.ui.screen import Control, Effect, Screen
from cabinet.work import Result, Work

_UNNOTICED_WAIT: Final = 12
"""The frames for which a wait leaves the panel as it was, so that a short one does not flicker."""


class Stack:
    """The first screen that is pushed is never closed."""

    def __init__(self) -> None:
        self.top = Screen()
        self.depth = 0

    def push(self, screen: Screen) -> None:
        self.top.pause()
        screen.below, self.top = self.top, screen
        self.depth += 1

    def pop(self) -> None:
        if self.depth > 1 and (below := self.top.below) is not None:
            closed, self.top = self.top, below
            self.depth -= 1
            closed.on_close()

    def replace(self, screen: Screen) -> None:
        self.pop()
        self.push(screen)

    def close_all(self) -> None:
        """Go back to the first screen."""
        while self.depth > 1:
            self.pop()

    def closing(self, effect: Effect) -> Effect:
        """An effect that closes the top screen, and then has this one."""

        def close_first() -> None:
            self.pop()
            effect()

        return close_first

    def back(self, label: str = "Back") -> Control:
        """The control that closes the top screen."""
        return Control(label, self.pop, (Action.BACK, Action.MENU))

    def open_menu(
        self,
        title: str,
        controls: Callable[[], Sequence[Control]] = tuple,
        words: Callable[[], Sequence[Block]] = tuple,
        *,
        is_wide: bool = False,
    ) -> None:
        """Open a list of controls that ends with Back. It asks for both afresh in every frame."""
        self.push(
            Menu(
                lambda: Panel(title, tuple(words()), is_wide=is_wide),
                lambda: [*controls(), self.back()],
            )
        )

    def confirm(self, question: str, cost: str, no: str, yes: str, then: Effect) -> None:
        """Ask before something is lost for good. The cursor starts on the safe answer."""
        answers = [self.back(no), Control(yes, self.closing(then), is_destructive=True)]
        self.push(Menu(lambda: Panel(question, (Text(cost),)), lambda: answers))

    def wait_for(self, title: str, work: Work[Result], then: Callable[[Result], object]) -> None:
        """Call `then` with the work's result: at once if it is quick, or else after a screen that
        shows its progress, and on which the player can give it up."""
        job = Job(work)
        if job.run():
            then(job.result)
        else:
            self.push(WaitingScreen(self, title, job, lambda: then(job.result)))


class Menu(Screen):
    def __init__(
        self, panel: Callable[[], Panel], controls: Callable[[], Sequence[Control]]
    ) -> None:
        self._panel = panel
        self._controls = controls

    def panel(self) -> Panel:
        return self._panel()

    def controls(self) -> Sequence[Control]:
        return self._controls()


class WaitingScreen(Screen):
    """It is no menu, so that a second Enter does not stop what the first began."""

    is_menu = False

    def __init__(self, stack: Stack, title: str, job: Job[Any], then: Effect) -> None:
        self._stack = stack
        self._title = title
        self._job = job
        self._then = then
        self._frames = 0

    def controls(self) -> Sequence[Control]:
        return [self._stack.back("Stop")._replace(is_shown=self._frames >= _UNNOTICED_WAIT)]

    def panel(self) -> Panel:
        share = round(self._job.progress or 0, 2)
        return Panel(self._title, (Meter(f"{share:.0%}", share),))

    def full_panel(self, key_name: Callable[[Action], str]) -> Panel:
        if self._frames < _UNNOTICED_WAIT and self.below is not None:
            return self.below.full_panel(key_name)
        return super().full_panel(key_name)

    def update(self, frames: int, held: Held) -> None:
        self._frames += 1
        # `wait_for` has already used the first update's time.
        if self._frames > 1 and self._job.run():
            self._stack.closing(self._then)()
