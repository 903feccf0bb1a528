"""A screen's controls as plain data, for a web page to show at a size that a finger can hit."""

from typing import NamedTuple

from cabinet.frontend.input.actions import Action


class Button(NamedTuple):
    """From state to state a button keeps its action and place. Its label may change."""

    action: Action
    label: str
    repeats: bool = False
    """Whether holding it presses it again and again."""
    is_enabled: bool = True
    """A button that cannot be used now is dimmed."""


class Hint(NamedTuple):
    """What the web page says beside the picture: these actions' keys, and then `does`."""

    actions: tuple[Action, ...]
    does: str


class Row(NamedTuple):
    """A row of a menu. With a `value` it has a left and a right arrow."""

    label: str
    value: str | None = None
    detail: str = ""
    help: str = ""
    is_switch: bool = False
    """Whether it has only two values, so that its label can be pressed too."""
    is_destructive: bool = False


class Panel(NamedTuple):
    """A panel with `rows` holds all that the canvas shows, so a page may show it instead."""

    title: str = ""
    lines: tuple[str, ...] = ()
    """Text to read, above the rows."""
    rows: tuple[Row, ...] = ()
    cursor: int = 0
    buttons: tuple[Button, ...] = ()
    slider: float | None = None
    """The position in a replay, from 0 to 1."""
    marks: tuple[float, ...] = ()
    """The deaths along the slider, from 0 to 1."""
    entry: str = ""
    """The letters typed so far. With any, the rows are a keyboard and `cursor` is in these."""
