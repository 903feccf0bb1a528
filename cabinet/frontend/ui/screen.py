"""A screen, and the one table of its controls, from which come keys, buttons, hints and rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from cabinet.board import Board
from cabinet.frontend.input.actions import Action, Choose, Held, Highlight, Press, Scrub, Steer
from cabinet.frontend.ui.canvas import Canvas
from cabinet.frontend.ui.panel import Button, Panel
from cabinet.timeline import Timeline

Value = TypeVar("Value")
Effect = Callable[[], object]


class Control(NamedTuple):
    """The fields that `Button` also has mean the same here."""

    label: str
    effect: Effect
    actions: tuple[Action, ...] = ()
    """Their keys press it, and its hint names the first that has one."""
    when: bool = True
    """If false, the control is not there at all."""
    is_shown: bool = True
    """If false, it has keys and no button."""
    value: str | None = None
    effect_of_left: Effect | None = None
    """For a value. Pushing right, or choosing it, has the usual `effect`."""
    detail: str = ""
    help: str = ""
    group: str = ""
    repeats: bool = False
    is_destructive: bool = False


def key_only(effect: Effect, *actions: Action, when: bool = True) -> Control:
    """A control that no button or menu shows."""
    return Control("", effect, actions, when, is_shown=False)


def spelled(value: object) -> str:
    if isinstance(value, bool):
        return "On" if value else "Off"
    return str(value).capitalize()


def choice(
    label: str,
    values: Sequence[Value],
    value: Value,
    choose: Callable[[Value], object],
    *,
    spell: Callable[[Value], str] = spelled,
    wraps: bool = True,
    help: str = "",
    group: str = "",
) -> Control:
    """A control that goes through `values`, of which `value` is the present one."""

    def move(way: int) -> None:
        place = values.index(value) + way
        if wraps or 0 <= place < len(values):
            choose(values[place % len(values)])

    return Control(
        label,
        lambda: move(1),
        value=spell(value),
        effect_of_left=lambda: move(-1),
        help=help,
        group=group,
    )


class Screen:
    """Only the screen on top is pressed, updated or drawn. Override what it needs."""

    is_menu = True
    """In a menu the stick moves a cursor, and the arrows, Enter and the like work whatever the
    bindings are. On any other screen the stick goes to `steer`."""
    cursor = 0
    below: "Screen | None" = None
    """The stack sets this."""

    def controls(self) -> Sequence[Control]:
        """Every control, as it is now. Of two that have the same action, the first takes it."""
        return ()

    def panel(self) -> Panel:
        """The screen's words. The toolkit adds the buttons."""
        return Panel()

    def draw(self, canvas: Canvas) -> None:
        """Draw a board's picture and the marks on it. By default, those of the screen below."""
        if self.below is not None:
            self.below.draw(canvas)

    def update(self, frames: int, held: Held) -> None:
        """Let `frames` frames of real time pass. That is nearly always one."""

    def steer(self, steer: Steer) -> None:
        """Take a push on the stick. In a menu, a swipe only scrolls the page."""
        shown = self.shown_controls()
        if not (self.is_menu and shown) or steer.is_swipe:
            return
        across, down = steer.direction.delta
        self.cursor = (self.cursor + down) % len(shown)
        if across and shown[self.cursor].value is not None:
            self.press(Choose(self.cursor, across))

    def scrub(self, share: float) -> None:
        """The panel's slider has been moved to this share of its length."""

    def intercept(self, button: str) -> bool:
        """Take a key or pad button before the bindings do. Returns whether it was used."""
        return False

    def pause(self) -> None:
        """Stop whatever moves: the window has lost the focus, or another screen now covers this."""

    def on_close(self) -> None:
        """The screen has been taken off the stack."""

    @property
    def sounding(self) -> Board | None:
        """The board that is moving, and whose voices are heard."""
        return None

    @property
    def player(self) -> int | None:
        """At a cocktail table, whose stick counts and whom the picture faces."""
        return None

    @property
    def shared(self) -> Timeline | None:
        """The game on show, which the page's Share dialog offers."""
        return None if self.below is None else self.below.shared

    def shown_controls(self) -> list[Control]:
        shown = [each for each in self.controls() if each.when and each.is_shown]
        self.cursor = max(min(self.cursor, len(shown) - 1), 0)
        return shown

    def press(self, press: Press, *, is_repeat: bool = False) -> None:
        """`is_repeat` says that it comes from a held key."""
        match press:
            case Steer() if self.is_menu or not is_repeat:
                self.steer(press)
            case Scrub(share):
                self.scrub(min(max(share, 0), 1))
            case Highlight(index):
                self.cursor = index
            case Choose(index, way) if 0 <= index < len(shown := self.shown_controls()):
                self.cursor, control = index, shown[index]
                ((way < 0 and control.effect_of_left) or control.effect)()
            case Action() if (found := self._control_for(press)) is not None:
                if found.repeats or not is_repeat:
                    found.effect()

    def full_panel(self, key_name: Callable[[Action], str]) -> Panel:
        """`panel` with its buttons, whose hints are from `key_name`."""
        shown = self.shown_controls()
        buttons = [
            Button(
                each.label,
                next(filter(None, map(key_name, each.actions)), ""),
                each.value,
                each.detail,
                each.help,
                each.group,
                each.repeats,
                each.is_destructive,
            )
            for each in shown
        ]
        back = next((i for i, each in enumerate(shown) if Action.BACK in each.actions), None)
        panel = self.panel()
        cursor = self.cursor if self.is_menu and shown and not panel.is_keyboard else None
        return panel._replace(buttons=tuple(buttons), cursor=cursor, back=back)

    def _control_for(self, action: Action) -> Control | None:
        """In a menu, any start button that has no control of its own chooses."""
        for control in self.controls():
            if control.when and action in control.actions:
                return control
        chooses = action in (Action.CONFIRM, Action.PLAY_OR_PAUSE, Action.START1, Action.START2)
        shown = self.shown_controls() if self.is_menu and chooses else ()
        return shown[self.cursor] if shown else None
